package art

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // the formats that tile sets come in
	_ "image/jpeg"
	_ "image/png"
	"math"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"sightline/scenes/level/internal/source"
	"sightline/scenes/level/internal/tilemap"
)

// Limits on images. One that passes them is left out, like one that is missing.
const (
	MaxSide   = 8192     // pixels
	MaxPixels = 64 << 20 // of all a level's images
)

// tile is a tile whose image is decoded, with what the file left to the image's size filled in.
type tile struct {
	tilemap.Tile
	pixels *image.NRGBA
}

type imageKey struct {
	path        string
	transparent color.NRGBA
}

// loadTiles returns the tiles by index, with nil for those that cannot be drawn.
func loadTiles(files *source.Files, m *tilemap.Map) []*tile {
	tiles, images, budget := make([]*tile, len(m.Tiles)), map[imageKey]*image.NRGBA{}, MaxPixels
	for i, t := range m.Tiles {
		if t == nil || t.Image == nil {
			continue
		}
		key := imageKey{source.Join(t.Image.From, t.Image.Ref), t.Image.Transparent}
		pixels, seen := images[key]
		if !seen && len(images) < source.MaxFiles {
			pixels = decode(files, t.Image, &budget)
			images[key] = pixels
		}
		if pixels == nil {
			continue
		}
		loaded := &tile{*t, pixels}
		if step := t.Size.X + t.Sheet.Spacing; t.Source.Empty() && t.Sheet.Shared && step >= 1 {
			columns := math.Floor((float64(pixels.Rect.Dx()) - t.Sheet.Margin + t.Sheet.Spacing) / step)
			loaded.Source = t.OnSheet(max(1, int(columns)))
		} else if t.Source.Empty() {
			loaded.Source, loaded.Size = pixels.Rect, tilemap.Vec(pixels.Rect.Size())
		}
		if !loaded.Source.Empty() && loaded.Source.In(pixels.Rect) {
			tiles[i] = loaded
		}
	}
	return tiles
}

func decode(files *source.Files, ref *tilemap.Image, budget *int) *image.NRGBA {
	raw, err := files.Binary(ref.From, ref.Ref)
	if err != nil {
		return nil
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(raw))
	if err != nil || max(size.Width, size.Height) > MaxSide || size.Width*size.Height > *budget {
		return nil
	}
	*budget -= size.Width * size.Height
	decoded, _, err := image.Decode(bytes.NewReader(raw))
	if err != nil {
		return nil
	}
	pixels, ok := decoded.(*image.NRGBA)
	if !ok {
		pixels = image.NewNRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
		draw.Draw(pixels, pixels.Rect, decoded, decoded.Bounds().Min, draw.Src)
	}
	if key := ref.Transparent; key.A != 0 {
		for p := pixels.Pix; len(p) >= 4; p = p[4:] {
			if p[0] == key.R && p[1] == key.G && p[2] == key.B {
				clear(p[:4])
			}
		}
	}
	return pixels
}
