package verdict

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/tracetool/tracetool/internal/finding"
	"github.com/tracetool/tracetool/internal/safetext"
	"github.com/tracetool/tracetool/internal/sheet"
)

var styles = map[finding.Severity]sheet.Style{finding.Error: sheet.Red, finding.Warning: sheet.Yellow, finding.Note: sheet.Cyan}

// WriteText writes the findings as a compiler would, and then a line for each file.
func (r *Report) WriteText(w io.Writer, t sheet.Terminal) error {
	out := bufio.NewWriter(w)
	// A producer's habit shows in each of its files, and is worth reading once.
	alsoIn := map[string]int{}
	for _, file := range r.Files {
		for _, f := range file.Findings {
			alsoIn[f.ID]++
		}
	}
	for _, file := range r.Files {
		for _, f := range file.Findings {
			if f.Severity == finding.Error && (!file.unread || f.Line > 0) {
				f.write(out, t, file.Name, 0)
			} else if f.Severity != finding.Error && alsoIn[f.ID] > 0 {
				f.write(out, t, file.Name, alsoIn[f.ID]-1)
				alsoIn[f.ID] = 0
			}
		}
	}
	for _, file := range r.Files {
		fmt.Fprintf(out, "%s: %s\n", t.Paint(sheet.Bold, safetext.Line(file.Name)), file.summary(t))
	}
	return out.Flush()
}

func (f Finding) heading(t sheet.Terminal) string {
	return t.Paint(styles[f.Severity], fmt.Sprintf("%s[%s]:", f.Severity, f.ID)) + " " + safetext.Line(f.Message)
}

func (f Finding) write(out io.Writer, t sheet.Terminal, name string, otherFiles int) {
	heading := f.heading(t)
	if f.Count > 1 {
		heading += fmt.Sprintf(" (and %s more like it)", humanize.Comma(int64(f.Count-1)))
	}
	if otherFiles > 0 {
		heading += " (also in " + sheet.Plural(otherFiles, "other file") + ")"
	}
	fmt.Fprintf(out, "%s: %s\n", t.Paint(sheet.Bold, safetext.Line(finding.Place{Line: f.Line, Column: f.Column}.In(name))), heading)
	if f.Text != "" {
		fmt.Fprintf(out, "%7d | %s\n%7s | %s%s\n", f.Line, safetext.Line(f.Text), "",
			strings.Repeat(" ", sheet.Widths.StringWidth(safetext.Line(f.before))), t.Paint(styles[f.Severity], "^"))
	}
	for _, note := range [][2]string{{"note:", f.Note}, {"repair:", f.Repair}} {
		const indent = 10
		for lead, lines := note[0], t.Wrap(note[1], indent); note[1] != "" && len(lines) > 0; lead, lines = "", lines[1:] {
			fmt.Fprintf(out, "%s %s\n", t.Paint(sheet.Faint, fmt.Sprintf("%*s", indent-1, lead)), lines[0])
		}
	}
	fmt.Fprintln(out)
}

func (f File) summary(t sheet.Terminal) string {
	if f.unread {
		return f.Findings[0].heading(t)
	}
	counts := map[finding.Severity]int{}
	for _, found := range f.Findings {
		counts[found.Severity] += found.Count
	}
	verdict := "valid"
	if counts[finding.Error] > 0 {
		verdict = t.Paint(sheet.Red, "damaged") + ", " + sheet.Plural(counts[finding.Error], "error")
	} else if !f.Valid {
		verdict = t.Paint(sheet.Red, "fails --strict")
	}
	if counts[finding.Warning] > 0 {
		verdict += ", " + sheet.Plural(counts[finding.Warning], "warning")
	}
	line := fmt.Sprintf("%s; %s, %s, %s, %v covered", verdict,
		sheet.Plural(f.Events, "event"), sheet.Plural(f.Spans, "span"), sheet.Plural(f.Threads, "thread"), f.Covered)
	if counts[finding.Error] > 0 || f.LostEvents > 0 {
		line += "; a repair would lose " + Loss(f.LostEvents, f.LostBytes)
	}
	return line
}

// Loss says what no repair could save.
func Loss(events int, bytes int64) string {
	switch {
	case events > 0 && bytes > 0:
		return fmt.Sprintf("%s and %s of broken text", sheet.Plural(events, "event"), humanize.Bytes(uint64(bytes)))
	case events > 0:
		return sheet.Plural(events, "event")
	case bytes > 0:
		return humanize.Bytes(uint64(bytes)) + " of text with no whole event"
	}
	return "nothing that is in the file"
}
