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
	index Index
}

var seed = maphash.MakeSeed()

// Len is the number of labels; their ids count up from 0.
func (l *Labels) Len() int { return l.list.Len() }

// At returns the label that id stands for.
func (l *Labels) At(id LabelID) *Label { return l.list.At(int(id)) }

// Intern returns the id of label, adding it if it is new.
func (l *Labels) Intern(label Label) LabelID {
	hash := maphash.String(seed, label.Name) + 31*maphash.String(seed, label.Category)
	if label.Subject != "" {
		hash += 61 * maphash.String(seed, label.Subject)
	}
	if label.Color != "" {
		hash += 127 * maphash.String(seed, label.Color)
	}
	id, found := l.index.Find(uint32(hash), func(id uint32) bool { return *l.At(LabelID(id)) == label })
	if !found {
		id = uint32(l.Len())
		l.list.Append(label)
		l.index.Add(uint32(hash), id)
	}
	return LabelID(id)
}

// InternBytes is Intern for text that still lies in a read buffer. It allocates only for a new label.
func (l *Labels) InternBytes(category, name, color []byte) LabelID {
	hash := maphash.Bytes(seed, name) + 31*maphash.Bytes(seed, category)
	if len(color) > 0 {
		hash += 127 * maphash.Bytes(seed, color)
	}
	id, found := l.index.Find(uint32(hash), func(id uint32) bool {
		known := l.At(LabelID(id))
		return known.Name == string(name) && known.Category == string(category) && known.Color == string(color) && known.Subject == ""
	})
	if found {
		return LabelID(id)
	}
	// One allocation, and one cache line to compare with.
	text, c, n := string(category)+string(name)+string(color), len(category), len(category)+len(name)
	return l.Intern(Label{Category: text[:c], Name: text[c:n], Color: text[n:]})
}

// PerLabel works out a value for every label, so that passes over spans need only index it.
func PerLabel[T any](labels *Labels, value func(*Label) T) []T {
	values := make([]T, labels.Len())
	for id := range values {
		values[id] = value(labels.At(LabelID(id)))
	}
	return values
}
