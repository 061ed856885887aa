package scenes

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"sightline/ai/setting"
	"sightline/internal/crowd"
	"sightline/internal/textfile"
	"sightline/scenes/level"
)

//go:embed shipped
var shippedFiles embed.FS

// shippedPrefix starts the name of a document that is built in, and so has no place on disk.
const shippedPrefix = "shipped:"

// crowdName is the one shipped scene that is generated, not embedded.
const crowdName = "crowd"

// Listing describes a shipped scene.
type Listing struct {
	Name    string // as [Load] takes it
	Title   string
	Caption string
}

// Shipped lists the scenes that are built in, by name.
func Shipped() []Listing { return append([]Listing(nil), listings()...) }

var listings = sync.OnceValue(func() (all []Listing) {
	for _, name := range shippedNames() {
		listing := Listing{Name: name}
		d, err := ParseDocument(name, []byte(crowd.Heading))
		if name != crowdName {
			d, err = OpenShipped(name)
		}
		if err == nil {
			listing.Title, _ = field(d.Value(), "name").Word()
			listing.Caption, _ = field(d.Value(), "caption").Word()
		}
		all = append(all, listing)
	}
	return all
})

func shippedNames() []string {
	names, _ := fs.Glob(shippedFiles, "shipped/*.yaml") // the pattern is well formed
	for i, file := range names {
		names[i] = strings.TrimSuffix(path.Base(file), ".yaml")
	}
	return slices.Sorted(slices.Values(append(names, crowdName)))
}

// OpenShipped returns the document of a shipped scene. It has no place on disk, so save it with [Document.SaveAs].
func OpenShipped(name string) (*Document, error) {
	name = strings.TrimPrefix(name, shippedPrefix)
	raw, err := shippedFiles.ReadFile("shipped/" + name + ".yaml")
	if name == crowdName {
		raw = crowd.Scene(crowd.Shipped)
	} else if err != nil {
		return nil, notFound(fmt.Sprintf("there is no file or shipped scene called %q%s", name, setting.Suggest(name, shippedNames())))
	}
	return ParseDocument(shippedPrefix+name, raw)
}

// readShipped returns a built-in file, by the name that a scene gives it.
func readShipped(name string) ([]byte, error) {
	return shippedFiles.ReadFile(path.Join("shipped", strings.ReplaceAll(name, `\`, "/")))
}

// notFound is an fs.ErrNotExist with its own words.
type notFound string

func (e notFound) Error() string { return string(e) }
func (notFound) Unwrap() error   { return fs.ErrNotExist }

// IsShipped reports whether the document is a built-in scene that has not been saved anywhere.
func (d *Document) IsShipped() bool { return strings.HasPrefix(d.Name(), shippedPrefix) }

// Load reads and resolves a scene file or, if there is no such file, the shipped scene of that name. When the text
// can be read but has problems, the document is returned with the error.
//
// A Tiled or LDtk file gives a new scene that links it, which is not on disk until it is saved.
func Load(nameOrPath string) (*Document, *Scene, error) {
	open := OpenDocument
	info, err := os.Stat(nameOrPath)
	if (err != nil || info.IsDir() && slices.Contains(shippedNames(), nameOrPath)) && !strings.ContainsAny(nameOrPath, `/\`) {
		open = OpenShipped
	}
	if level.Detect(nameOrPath, nil) {
		open = openLevel
	}
	d, err := open(nameOrPath)
	isScene := err == nil && field(d.Value(), "sightline").Form != setting.IsNull
	if foreign := level.Foreign(nameOrPath); foreign != nil && info != nil && !isScene {
		return nil, nil, foreign
	}
	if err != nil {
		return nil, nil, err
	}
	s, err := d.Resolve()
	return d, s, err
}

// Resolve gives the meaning of the document as it stands.
func (d *Document) Resolve() (*Scene, error) {
	scene, err := Resolve(d.Value(), d.options())
	if err == nil {
		scene.Warnings = append(scene.Warnings, bareColors(d.name, d.tree.Text(), bareColorOnItsLine, true)...)
		scene.Warnings.Sort()
	}
	return scene, err
}

// ReadFrom makes the scripts, levels and included files that the document names come from read,
// and never from the disk. Nil goes back to the disk.
func (d *Document) ReadFrom(read func(name string) ([]byte, error)) { d.read = read }

// Reader returns what was given to [Document.ReadFrom], or nil for the disk.
func (d *Document) Reader() func(name string) ([]byte, error) { return d.read }

// options returns what [Document.Resolve] uses: as a rule, files are found beside the document.
func (d *Document) options() Options {
	if d.read != nil {
		return Options{ReadFile: d.read}
	}
	const largest = 256 << 20 // any file, of which each sort has a limit of its own
	shipped, dir := d.IsShipped(), filepath.Dir(d.Name())
	return Options{levels: d.levelReader(), document: d, ReadFile: func(name string) ([]byte, error) {
		if shipped {
			return readShipped(name)
		}
		raw, err := textfile.Read(besideScene(dir, name), largest)
		if errors.Is(err, fs.ErrNotExist) {
			// A copy of a shipped scene goes on working with the scripts that it was shipped with.
			if builtIn, missing := readShipped(name); missing == nil {
				return builtIn, nil
			}
		}
		return raw, err
	}}
}
