package imui

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sightline/assets"
	"sightline/physics2d/geom"
)

// FileDialog is the state of a dialog that picks a file to open or save. Assign
// a new value with Open set to show it.
type FileDialog struct {
	Open  bool
	Title string
	Save  bool // accepts a new name, and asks before replacing a file
	// Folder picks a folder: the one that is named, or else the one that is shown.
	Folder bool
	Dir    string // the folder shown; the working directory when empty
	Name   string // the text of the name field, which may be a whole path
	// Extensions, such as ".yaml", filter the files. Saving adds the first to a
	// name that has none of them.
	Extensions []string

	listed     string // the folder that entries came from
	entries    []fileEntry
	problem    string
	replacing  string
	confirming bool
	refocus    bool
}

type fileEntry struct {
	name   string
	folder bool
	detail string
}

// FileDialog shows d as a Modal while d.Open is true. In the frame in which a
// file is chosen, it closes and returns the file's absolute path. It reads
// folders, and changes nothing on disk.
func (c *Context) FileDialog(d *FileDialog) (path string, chosen bool) {
	c.Modal(d.Title, &d.Open, 620, func() {
		if d.listed == "" {
			d.enter(d.Dir)
		}
		c.folderBar(d)
		accept := c.fileList(d)
		c.Row(func() {
			if c.Label("Name", Dim); d.refocus {
				d.refocus = false
				c.FocusNext()
			}
			// Escape dismisses the dialog, not only the typing.
			if c.onTop() && c.focus.id == c.scope.with("Name") && c.take("Escape") {
				d.Open = false
			}
			edit := c.TextField("Name", &d.Name, TextOptions{Live: true, AutoFocus: true, Placeholder: strings.Join(d.Extensions, "  ")})
			if edit.Changed {
				d.problem = ""
			}
			accept = accept || edit.Submitted
		})
		// A problem shares the buttons' row, so the list never moves under the mouse.
		c.Row(func() {
			c.Flex(1)
			c.Label(d.problem, Style{Color: assets.Error})
			if c.Button("Cancel") {
				d.Open = false
			}
			c.Disabled(d.Name == "" && !d.Folder, func() {
				clicked := c.ButtonWith(choose(d.Save, "Save", "Open"), ButtonStyle{Primary: true})
				accept = accept || clicked || c.Shortcut("Enter")
			})
		})
		if accept && (d.Name != "" || d.Folder) {
			path = d.resolve()
		}
	})
	if d.confirming {
		message := fmt.Sprintf("%s already exists. Replacing it overwrites its contents.", filepath.Base(d.replacing))
		if c.Ask("Replace the file?", message, &d.confirming, "Replace", "Cancel") == "Replace" {
			path = d.replacing
		}
	}
	if path != "" {
		d.Open = false
	}
	if !d.Open {
		d.listed, d.confirming = "", false
	}
	return path, path != ""
}

func (c *Context) folderBar(d *FileDialog) {
	c.row(lineGap, func() {
		c.Disabled(filepath.Dir(d.Dir) == d.Dir, func() {
			if c.IconButton("Parent folder", IconChevronUp) {
				d.enter(filepath.Dir(d.Dir))
			}
		})
		if home, err := os.UserHomeDir(); err == nil && c.IconButton("Home folder", IconHome) {
			d.enter(home)
		}
		if dir := d.Dir; c.TextField("Folder", &dir, TextOptions{Icon: IconOpen}).Changed {
			d.enter(d.absolute(dir))
		}
	})
}

// fileList reports whether a file was double-clicked or entered.
func (c *Context) fileList(d *FileDialog) (accept bool) {
	height := clamp(c.window.Size().Y-240, 3*RowHeight, 12*RowHeight) + 8
	box := c.Next(0, height)
	c.Draw().RoundRect(box, radius, assets.Panel)
	if len(d.entries) == 0 {
		c.Text(box, "No matching files in this folder", Style{Color: assets.TextFaint, Align: 0.5})
	}
	entries, enter := d.entries, c.input.key.Key == "Enter"
	outer := c.scope
	c.scope = outer.with(d.Dir) // each folder has its own scroll position
	c.within(column(inset(box, 0, 4), geom.V(padding, 0)), func() {
		c.List("Files", len(entries), -1, func(i int) {
			e := entries[i]
			p := c.Item(e.name, ItemOptions{
				Icon: choose(e.folder, IconOpen, IconFile), Tint: choose(e.folder, assets.Accent, assets.TextDim),
				Detail: e.detail, Selected: e.name == d.Name,
			})
			switch activated := p.DoubleClicked || p.Clicked && enter; {
			case e.folder && activated:
				d.enter(filepath.Join(d.Dir, e.name))
			case (p.Clicked || p.Pressed) && (!e.folder || !d.Save):
				d.Name, d.problem, accept = e.name, "", activated
			}
		})
	})
	c.scope = outer
	return accept
}

func (d *FileDialog) absolute(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return filepath.Join(home, path[1:])
	}
	return choose(filepath.IsAbs(path), filepath.Clean(path), filepath.Join(d.Dir, path))
}

func (d *FileDialog) wants(name string) bool {
	return len(d.Extensions) == 0 || slices.ContainsFunc(d.Extensions, func(extension string) bool {
		return strings.HasSuffix(strings.ToLower(name), strings.ToLower(extension))
	})
}

// enter shows a folder, or says why it can't and stays where it is.
func (d *FileDialog) enter(dir string) {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	found, err := os.ReadDir(dir)
	if err != nil {
		if d.fail("Cannot open "+filepath.Base(dir), err); d.listed == "" {
			d.Dir, d.listed = dir, "none"
		}
		return
	}
	if d.listed != "" && !d.Save {
		d.Name = ""
	}
	d.Dir, d.listed, d.entries, d.problem = dir, dir, nil, ""
	for _, f := range found {
		info, err := os.Stat(filepath.Join(dir, f.Name())) // follows links
		if err != nil || strings.HasPrefix(f.Name(), ".") || !info.IsDir() && !d.wants(f.Name()) {
			continue
		}
		d.entries = append(d.entries, fileEntry{f.Name(), info.IsDir(), info.ModTime().Format("2006-01-02 15:04")})
	}
	slices.SortFunc(d.entries, func(a, b fileEntry) int {
		if a.folder != b.folder {
			return choose(a.folder, -1, 1)
		}
		return strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name))
	})
}

func (d *FileDialog) fail(what string, err error) {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	d.problem = fmt.Sprintf("%s: %v.", what, err)
}

// resolve acts on the name field, and returns a path only if that ends the dialog.
func (d *FileDialog) resolve() string {
	path := d.absolute(d.Name)
	d.refocus = true
	if info, err := os.Stat(path); err == nil && d.Folder {
		return choose(info.IsDir(), path, filepath.Dir(path))
	} else if err == nil && info.IsDir() {
		d.enter(path)
		d.Name = ""
		return ""
	}
	if d.Save && !d.wants(path) {
		path += d.Extensions[0]
	}
	_, err := os.Stat(path)
	switch {
	case err == nil && d.Save:
		d.replacing, d.confirming, d.refocus = path, true, false
		return ""
	case d.Save && errors.Is(err, fs.ErrNotExist):
		_, err = os.Stat(filepath.Dir(path))
	}
	if err != nil {
		d.fail(choose(d.Save, "Cannot save ", "Cannot open ")+d.Name, err)
		return ""
	}
	return path
}
