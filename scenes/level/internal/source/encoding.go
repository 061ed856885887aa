//go:build !web

package source

import "golang.org/x/text/encoding/htmlindex"

// decodeAs reads text in an encoding that has one of the names in the WHATWG Encoding Standard.
func decodeAs(encoding string, raw []byte) (text string, ok bool) {
	declared, err := htmlindex.Get(encoding)
	if err == nil {
		text, err = declared.NewDecoder().String(string(raw))
	}
	return text, err == nil
}
