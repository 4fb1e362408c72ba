package output

import (
	"io"
	"runtime"
	"sync"
)

// Ordered encodes parts of an output on all cores, and writes them in the order in which they were added.
type Ordered struct {
	w       io.Writer
	parts   chan part
	turn    chan struct{} // closed once the last part added is written
	workers sync.WaitGroup
	err     error // belongs to whoever has the turn
}

type part struct {
	encode     func([]byte) []byte
	turn, done chan struct{}
}

// NewOrdered starts the workers. Close stops them.
func NewOrdered(w io.Writer) *Ordered {
	cores := runtime.GOMAXPROCS(0)
	o := &Ordered{w: w, parts: make(chan part, cores), turn: make(chan struct{})}
	close(o.turn)
	for range cores {
		o.workers.Go(o.work)
	}
	return o
}

// Add queues a part. Later, encode appends it to the buffer that it is given.
func (o *Ordered) Add(encode func(out []byte) []byte) {
	done := make(chan struct{})
	o.parts <- part{encode, o.turn, done}
	o.turn = done
}

// AddText queues a part that is already encoded.
func (o *Ordered) AddText(text string) {
	o.Add(func(out []byte) []byte { return append(out, text...) })
}

func (o *Ordered) work() {
	var buffer []byte
	failed := false
	for p := range o.parts {
		if !failed {
			buffer = p.encode(buffer[:0])
		}
		<-p.turn
		if o.err == nil {
			_, o.err = o.w.Write(buffer)
		}
		failed = o.err != nil
		close(p.done)
	}
}

// Close waits until every part is written, and returns the first error.
func (o *Ordered) Close() error {
	close(o.parts)
	o.workers.Wait()
	return o.err
}

// Batcher gathers items that come one by one into parts of an Ordered.
type Batcher[T any] struct {
	ordered *Ordered
	encode  func(out []byte, items []T) []byte
	items   []T
	spare   sync.Pool
}

const batchSize = 2048

// NewBatcher returns a Batcher whose parts encode makes. It may be called for several at once.
func NewBatcher[T any](ordered *Ordered, encode func(out []byte, items []T) []byte) *Batcher[T] {
	return &Batcher[T]{ordered: ordered, encode: encode}
}

// Add takes an item.
func (b *Batcher[T]) Add(item T) {
	if b.items = append(b.items, item); len(b.items) == batchSize {
		b.Flush()
	}
}

// Flush queues the items taken so far.
func (b *Batcher[T]) Flush() {
	items := b.items
	b.ordered.Add(func(out []byte) []byte {
		defer b.spare.Put(&items)
		return b.encode(out, items)
	})
	if b.items = nil; len(items) == batchSize {
		if spare, ok := b.spare.Get().(*[]T); ok {
			b.items = (*spare)[:0]
		}
	}
}
