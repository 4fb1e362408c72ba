// Package safetext keeps names from a trace from being taken as commands by whatever shows them.
package safetext

import (
	"strings"
	"unicode"
)

// Line replaces what could steer a terminal or reorder a line, and bytes that are not UTF-8, one character
// for one. A tab or line end becomes a space.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			return ' '
		case r < ' ':
			return '␀' + r // Unicode's picture of that control character
		case r >= 0x7f && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == 0xfffe || r == 0xffff):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Cell is a CSV cell that a spreadsheet does not run as a formula.
func Cell(text string) string {
	text = Line(text)
	if start := strings.TrimLeft(text, " "); start != "" && strings.IndexByte("=+-@", start[0]) >= 0 {
		return "'" + text
	}
	return text
}

// Markdown escapes everything that GitHub would take for markup, a link or a mention.
func Markdown(text string) string {
	var out strings.Builder
	for _, r := range Line(text) {
		if strings.ContainsRune("\\`*_[]<>|&~$#@!", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
