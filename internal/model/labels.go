package model

import (
	"hash/maphash"
	"slices"
	"strings"
)

// Label is the text of a span or event.
type Label struct {
	Category string
	Name     string
	Subject  string // what the span worked on, where the producer keeps that in an argument
	Color    string // the format's cname
}

// HasCategory reports whether category is in the label's comma-separated list.
func (l *Label) HasCategory(category string) bool {
	return l.Category == category || slices.Contains(strings.Split(l.Category, ","), category)
}

// LabelID stands for a Label in a Labels table.
type LabelID uint32

// Labels holds each distinct Label once. The zero value is empty.
type Labels struct {
	list  List[Label]
	slots []labelSlot // open addressing: a map would need a key built for every lookup
}

type labelSlot struct {
	hash    uint32
	idPlus1 uint32
}

var labelSeed = maphash.MakeSeed()

// Len is the number of labels; their ids count up from 0.
func (l *Labels) Len() int { return l.list.Len() }

// At returns the label that id stands for.
func (l *Labels) At(id LabelID) *Label { return l.list.At(int(id)) }

// Intern returns the id of label, adding it if it is new.
func (l *Labels) Intern(label Label) LabelID {
	hash := maphash.String(labelSeed, label.Name) + 31*maphash.String(labelSeed, label.Category)
	if label.Subject != "" {
		hash += 61 * maphash.String(labelSeed, label.Subject)
	}
	if label.Color != "" {
		hash += 127 * maphash.String(labelSeed, label.Color)
	}
	slot := l.find(uint32(hash), func(known *Label) bool { return *known == label })
	if slot.idPlus1 == 0 {
		l.list.Append(label)
		*slot = labelSlot{uint32(hash), uint32(l.list.Len())}
	}
	return LabelID(slot.idPlus1 - 1)
}

// InternBytes is Intern for text that still lies in a read buffer. It allocates only for a new label.
func (l *Labels) InternBytes(category, name, color []byte) LabelID {
	hash := maphash.Bytes(labelSeed, name) + 31*maphash.Bytes(labelSeed, category)
	if len(color) > 0 {
		hash += 127 * maphash.Bytes(labelSeed, color)
	}
	slot := l.find(uint32(hash), func(known *Label) bool {
		return known.Name == string(name) && known.Category == string(category) &&
			known.Color == string(color) && known.Subject == ""
	})
	if slot.idPlus1 == 0 {
		return l.Intern(Label{Category: string(category), Name: string(name), Color: string(color)})
	}
	return LabelID(slot.idPlus1 - 1)
}

// find returns the slot of the label that matches, or the free slot where it belongs.
func (l *Labels) find(hash uint32, matches func(*Label) bool) *labelSlot {
	if 2*l.list.Len() >= len(l.slots) {
		l.grow()
	}
	mask := uint32(len(l.slots) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		slot := &l.slots[i]
		if slot.idPlus1 == 0 || slot.hash == hash && matches(l.At(LabelID(slot.idPlus1-1))) {
			return slot
		}
	}
}

func (l *Labels) grow() {
	old := l.slots
	l.slots = make([]labelSlot, max(64, 4*len(old)))
	for _, slot := range old {
		if slot.idPlus1 != 0 {
			*l.find(slot.hash, func(*Label) bool { return false }) = slot
		}
	}
}

// PerLabel works out a value for every label, so that passes over spans need only index it.
func PerLabel[T any](labels *Labels, value func(*Label) T) []T {
	values := make([]T, labels.Len())
	for id := range values {
		values[id] = value(labels.At(LabelID(id)))
	}
	return values
}
