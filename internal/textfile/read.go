package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Read returns the bytes of a regular file of at most limit bytes. It refuses
// anything else without opening it, so a pipe or device cannot make it wait.
// Errors name path; errors.Is recognises fs.ErrNotExist and fs.ErrPermission.
func Read(path string, limit int64) ([]byte, error) {
	data, err := read(path, limit)
	if errors.Is(err, fs.ErrNotExist) {
		err = fs.ErrNotExist // the same words on every system
	} else if p, ok := errors.AsType[*fs.PathError](err); ok {
		err = p.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

func read(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("is a folder, not a file")
	case info.Mode()&fs.ModeNamedPipe != 0:
		return nil, errors.New("is a pipe; save its contents to a file first")
	case !info.Mode().IsRegular():
		return nil, errors.New("is a device or socket, not a file")
	case info.Size() > limit:
		return nil, tooLarge(limit)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	buf := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := buf.ReadFrom(io.LimitReader(f, limit)); err != nil {
		return nil, err
	}
	// The file may have grown since it was measured.
	if n, _ := f.Read(make([]byte, 1)); n > 0 && int64(buf.Len()) == limit {
		return nil, tooLarge(limit)
	}
	return buf.Bytes(), nil
}

func tooLarge(limit int64) error {
	size, unit := limit, "bytes"
	for _, larger := range []string{"KiB", "MiB", "GiB"} {
		if size >= 1024 && size%1024 == 0 {
			size, unit = size/1024, larger
		}
	}
	return fmt.Errorf("is larger than the limit of %d %s", size, unit)
}
