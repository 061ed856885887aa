// Package atomicfile replaces a file in one step, so that a crash or a full disk
// leaves either the old contents or the new, never a part of them.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"sightline/internal/atexit"
)

const maxLinks = 40

// Write replaces the file at path with data, as [WriteWith] does.
func Write(path string, data []byte) error {
	return WriteWith(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteWith replaces or creates the file at path with what fill writes, which is
// buffered. An existing file keeps its permissions, and a symbolic link stays a
// link to the new contents. If anything fails, or fill panics, the old file is
// untouched and nothing else is left behind. Errors name path and wrap their cause.
func WriteWith(path string, fill func(io.Writer) error) error {
	if path == "" {
		return errors.New("cannot write a file with no name")
	}
	if err := replace(path, fill); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// PartSuffix ends the name of the file that [WriteVia] writes beside an earlier one.
const PartSuffix = ".part"

// WriteVia is for a file that is of use while it grows, and so is written under a name
// that write is given. That is path if there is no such file. Otherwise it is path with
// [PartSuffix], which replaces the old file if write succeeds, and is deleted if not.
func WriteVia(path string, write func(name string) error) error {
	target, old, err := resolve(path)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if old == nil {
		return write(path)
	}
	part := target + PartSuffix
	if err = write(part); err == nil {
		_ = os.Chmod(part, old.Mode().Perm()) // some file systems have no modes
		err = rename(part, target)
	}
	if err != nil {
		_ = os.Remove(part) // it may never have been made
		return fmt.Errorf("%s is left as it was: %w", path, err)
	}
	folder, _ := filepath.Split(target)
	syncFolder(folder + ".")
	return nil
}

func replace(path string, fill func(io.Writer) error) error {
	target, old, err := resolve(path)
	if err != nil {
		return err
	}
	// The folder is not cleaned: ".." after a link does not cancel the link.
	folder, _ := filepath.Split(target)
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	temp, err := createTemp(folder, mode)
	if errors.Is(err, fs.ErrNotExist) {
		return reason{"the folder " + filepath.Clean(folder) + " does not exist", fs.ErrNotExist}
	} else if err != nil {
		return cause(err)
	}
	discard := func() {
		_ = temp.Close()
		_ = os.Remove(temp.name)
	}
	defer atexit.Register(discard)()
	renamed := false
	defer func() {
		if !renamed {
			discard()
		}
	}()
	if old != nil {
		_ = temp.Chmod(mode) // undoes the umask; some file systems have no modes
	}
	if err := store(temp, fill); err != nil {
		return err
	}
	if err := rename(temp.name, target); err != nil {
		return err
	}
	renamed = true
	syncFolder(folder + ".")
	return nil
}

// resolve follows links, even dangling ones, to the file to replace. The info is nil for a new file.
func resolve(path string) (string, fs.FileInfo, error) {
	for range maxLinks {
		info, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return path, nil, nil
		case err != nil:
			return "", nil, cause(err)
		case info.Mode()&fs.ModeSymlink == 0:
			return path, info, replaceable(info)
		}
		link, err := os.Readlink(path)
		if err != nil {
			return "", nil, cause(err)
		}
		if !filepath.IsAbs(link) {
			folder, _ := filepath.Split(path)
			link = folder + link
		}
		path = link
	}
	return "", nil, errors.New("its symbolic links form a loop")
}

func replaceable(info fs.FileInfo) error {
	switch {
	case info.IsDir():
		return errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return errors.New("it is a device, pipe or socket, not a file")
	case info.Mode().Perm()&0o222 == 0:
		return reason{"the file is read-only", fs.ErrPermission}
	}
	return nil
}

func store(temp temp, fill func(io.Writer) error) error {
	w := bufio.NewWriterSize(causeWriter{temp.File}, 64<<10)
	if err := fill(w); err != nil {
		return err
	}
	if err := w.Flush(); err != nil {
		return err
	}
	if err := temp.Sync(); err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return cause(err)
	}
	return cause(temp.finish())
}

// syncFolder makes a rename durable, on systems that can sync a folder.
func syncFolder(folder string) {
	if f, err := os.Open(folder); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}

// cause strips the temporary file's name, which means nothing to the user, from an os error.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

type causeWriter struct{ file *os.File }

func (w causeWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	return n, cause(err)
}

// A reason is a standard error in plainer words.
type reason struct {
	text string
	kind error
}

func (r reason) Error() string { return r.text }
func (r reason) Unwrap() error { return r.kind }
