package syntax

import (
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/skillvet/skillvet/checks/check"
	"github.com/skillvet/skillvet/internal/finding"
	"github.com/skillvet/skillvet/internal/host"
	"github.com/skillvet/skillvet/internal/text/msg"
	"github.com/skillvet/skillvet/internal/text/source"
	"github.com/skillvet/skillvet/internal/workspace/document"
)

// Encoding finds a file that is not plain UTF-8.
var Encoding = check.New(check.Check{
	Name:     "encoding",
	Title:    msg.F("Not plain UTF-8"),
	Kinds:    host.AnyKind,
	Severity: finding.Low,
	Despite:  document.Undecodable | document.Conflicted,
	Needs:    check.Needs{check.Front},
	Run:      encoding,
})

var (
	saveAsUTF8 = msg.F("Save the file as UTF-8")
	sameText   = msg.F("The text stays the same; only how it is stored changes.")
)

func encoding(p *check.Pass) {
	switch {
	case source.IsUTF16(p.Text):
		utf16File(p)
	case source.IsBinary(p.Text):
		binaryFile(p)
	case p.Kind == host.Script:
		// Whether a script may have a byte order mark is up to its interpreter, and Windows PowerShell needs one.
	case !utf8.ValidString(p.Text):
		invalidByte(p)
	case source.HasOnlyCR(p.Text):
		withLineFeeds := source.Replace(source.At(0, len(p.Text)), strings.ReplaceAll(p.Text, "\r", "\n"))
		p.Report(check.Fault{
			WholeFile: true, Subject: "CR",
			Message: msg.F("The lines end in a carriage return alone, so the file is one line to most tools."),
			Fix:     check.Draft(msg.F("End the lines with line feeds"), withLineFeeds).Proven(sameText),
		})
	default:
		byteOrderMark(p)
		strayNUL(p)
	}
}

func byteOrderMark(p *check.Pass) {
	marks := source.At(0, len(p.Text)-len(strings.TrimLeft(p.Text, source.BOM)))
	if marks.Len() == 0 {
		return
	}
	f := check.Fault{
		WholeFile: true, Subject: "BOM", Effects: p.WithBOM(),
		Message: msg.F("The file begins with a byte order mark."),
		Fix:     check.Draft(msg.F("Remove the byte order mark"), source.Replace(marks, "")).Proven(sameText),
	}
	// A reader that strips one mark takes a second for text,
	// and one that mends broken YAML may not do so behind a mark.
	isRepeated, hasBrokenYAML := marks.Len() > len(source.BOM), len(p.Front().Faults) > 0
	if isRepeated || hasBrokenYAML || p.Strict() {
		p.Report(f)
	} else {
		p.ReportHarm(f)
	}
}

// strayNUL reports the first NUL in the body. One among fields is a fault of their syntax.
func strayNUL(p *check.Pass) {
	body := p.Front().Body
	i := strings.IndexByte(p.Text[body:], 0)
	if i < 0 || !p.IsMarkdown() {
		return
	}
	nul := source.At(body+i, 1)
	p.Report(check.Fault{
		Span: nul, Subject: "NUL",
		Message: msg.F("The text holds a NUL character, so git and many other tools take the file for binary data."),
		Fix: check.Draft(msg.F("Remove the control character"), source.Replace(nul, "")).
			Because(msg.F("It may stand where an escape such as \\0 was meant.")),
	})
}

func binaryFile(p *check.Pass) {
	if isVideo := path.Ext(p.Path) == ".ts" && strings.HasPrefix(p.Text, "G"); isVideo {
		return // an MPEG stream has the same ending as TypeScript
	}
	p.Report(check.Fault{
		WholeFile: true, Subject: "binary", Effects: p.Unreadable(),
		Message: msg.F("The file is binary data, or UTF-16 without a byte order mark, so nothing else in it was checked."),
		Fix:     check.Advise(saveAsUTF8).Because(msg.F("The bytes do not tell which encoding they are in.")),
	})
}

func utf16File(p *check.Pass) {
	f := check.Fault{
		WholeFile: true, Subject: "UTF-16", Effects: p.InUTF16(), Fix: check.Advise(saveAsUTF8),
		Message: msg.F("The file is UTF-16, so nothing else in it was checked."),
	}
	decoded, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().String(p.Text)
	if err == nil && !strings.ContainsAny(decoded, "\x00\ufffd") && p.Kind != host.Script {
		f.Fix = check.Draft(saveAsUTF8, source.Replace(source.At(0, len(p.Text)), decoded)).Proven(sameText)
	}
	p.Report(f)
}

func invalidByte(p *check.Pass) {
	for i, r := range p.Text {
		if r == utf8.RuneError && !strings.HasPrefix(p.Text[i:], "\ufffd") {
			p.Report(invalidByteAt(p, i))
			return
		}
	}
}

func invalidByteAt(p *check.Pass, at int) check.Fault {
	f := check.Fault{Span: source.At(at, 1), Effects: p.WithInvalidUTF8()}
	valid := strings.ToValidUTF8(p.Text, "")
	// In another encoding, few bytes form characters by chance.
	const validPerInvalid = 4
	inCharacters := len(valid) - utf8.RuneCountInString(valid)
	if inCharacters > validPerInvalid*(len(p.Text)-len(valid)) {
		f.Message = msg.F("The byte 0x%02X is what is left of a damaged character, in a file that is UTF-8.", p.Text[at])
		f.Fix = check.Advise(msg.F("Type the character again"))
		return f
	}
	f.Message = msg.F("The byte 0x%02X is not UTF-8; the file may be Shift-JIS or Latin-1.", p.Text[at])
	f.Fix = check.Advise(saveAsUTF8).Because(msg.F("The bytes do not tell which encoding they are in."))
	return f
}
