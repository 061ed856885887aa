package scenes

import (
	"crypto/sha256"
	"strconv"
	"strings"

	"sightline/ai/setting"
	"sightline/internal/textfile"
	"sightline/scenes/internal/yamltext"
)

// Document is the text of a scene file, in YAML or JSON, and the history of its
// edits. Edits change as little of the text as they can, so comments, order and
// layout last. A Document is for one goroutine at a time; the values it hands
// out never change and may be shared.
type Document struct {
	name     string
	tree     *yamltext.Tree
	encoding textfile.Encoding
	version  int
	saved    string // the text as last read from or written to the file
	disk     digest // of the file's bytes at that time
	madeJSON bool   // SaveAs converted it from YAML
	history  history
	levels   levelReader
	read     func(name string) ([]byte, error) // in place of the disk
	renamed  map[string]string                 // what SaveAs made of the names of scripts
	shared   map[string]*Document              // included files by absolute path; nil for one that could not be read
	local    bool                              // see EditLocally
}

// ParseValue reads one YAML or JSON value, such as 12, north or [1, 2]. Empty
// text is null. The value has no positions.
func ParseValue(text string) (setting.Value, error) { return yamltext.ParseValue(text) }

// Format writes v as a new YAML scene file, with one object a line.
func Format(v setting.Value) []byte { return []byte(yamltext.Format(v, false)) }

// ParseDocument reads YAML or JSON in any usual encoding. Positions carry name.
// An error is a [setting.Problems].
//
// It refuses more than 64 MiB, 2,000,000 values or 100 levels of nesting, where
// an alias counts as a copy of what it names.
func ParseDocument(name string, raw []byte) (*Document, error) {
	tree, encoding, err := parseSource(name, raw)
	if err != nil {
		return nil, err
	}
	return &Document{name: name, tree: tree, encoding: encoding, saved: tree.Text(), disk: sha256.Sum256(raw)}, nil
}

// OpenDocument reads the file at path, as [ParseDocument] does. If the file
// can't be read at all, the error wraps the cause, such as fs.ErrNotExist.
func OpenDocument(path string) (*Document, error) {
	raw, err := textfile.Read(path, yamltext.MaxBytes)
	if err != nil {
		return nil, err
	}
	return ParseDocument(path, raw)
}

func parseSource(name string, raw []byte) (*yamltext.Tree, textfile.Encoding, error) {
	if len(raw) > yamltext.MaxBytes {
		return nil, 0, tooLarge(name)
	}
	text, encoding, err := textfile.Decode("", raw)
	if err != nil {
		// With no name, the message is ":LINE: cause".
		line, cause, _ := strings.Cut(strings.TrimPrefix(err.Error(), ":"), ": ")
		pos := setting.Pos{File: name}
		pos.Line, _ = strconv.Atoi(line)
		return nil, 0, problemAt(pos, cause)
	}
	tree, err := yamltext.Parse(name, text)
	if err != nil {
		// The comment swallows the closing brace, so the parser blames that.
		if colors := bareColors(name, text, bareColorInBraces, false); colors != nil {
			err = colors
		}
	} else if tree.Empty() {
		err = problemAt(setting.Pos{File: name, Line: 1, Column: 1}, `the file is empty; a scene starts with "sightline: 1"`)
	}
	return tree, encoding, err
}

func tooLarge(name string) error {
	return problemAt(setting.Pos{File: name}, "the file is larger than the limit of "+strconv.Itoa(yamltext.MaxBytes>>20)+" MiB")
}

func problemAt(pos setting.Pos, message string) error {
	return setting.Problems{{Pos: pos, Message: message}}
}

// Name is the path or name that the document was read from or last saved to.
func (d *Document) Name() string { return d.name }

// Value is what the text means, with the position of each part. Aliases and
// merge keys are expanded.
func (d *Document) Value() setting.Value { return d.tree.Value() }

// Bytes is the file as it would be saved, in the encoding it was read in.
func (d *Document) Bytes() []byte {
	raw, _ := encode(d.tree.Text(), d.encoding)
	return raw
}

// Modified reports whether the text, or that of an included file, differs from what was last read or saved.
func (d *Document) Modified() bool {
	for _, shared := range d.shared {
		if shared != nil && shared.Modified() {
			return true
		}
	}
	return d.ModifiedItself()
}

// ModifiedItself is [Document.Modified] for the scene's own text, whatever has become of the files that it includes.
func (d *Document) ModifiedItself() bool { return d.tree.Text() != d.saved }

// Version rises whenever [Document.Value] or an included file changes, so it can key a cache.
func (d *Document) Version() int { return d.version }
