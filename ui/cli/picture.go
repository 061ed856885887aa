package cli

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"
	"slices"

	"sightline/render/raster"
)

// These tell a picture that a command drew from one that an artist did, such as a level's tile sheet.
const (
	pictureMark = "tEXtSoftware\x00Sightline" // a PNG chunk's type and contents
	clipMark    = "NETSCAPE2.0"               // a GIF that loops
)

// writePicture writes a PNG that has the mark.
func (e *env) writePicture(path string, picture image.Image) error {
	const header = 33 // bytes of the signature and the first chunk
	var plain bytes.Buffer
	if err := raster.WritePNG(&plain, picture); err != nil {
		return err
	}
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(pictureMark)-len("tEXt"))), pictureMark...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE([]byte(pictureMark)))
	return e.writeReport(path, func(w io.Writer) error {
		_, err := w.Write(slices.Insert(plain.Bytes(), header, chunk...))
		return err
	}, pictureMark)
}
