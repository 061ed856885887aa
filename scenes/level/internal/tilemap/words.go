package tilemap

import (
	"strings"
	"unicode"
)

// Words splits a name into lower-case words and drops digits: "PlayerStart_2" gives "player" and "start".
func Words(name string) []string {
	var b strings.Builder
	wasLower := false
	for i, r := range name {
		if i > 200 {
			break
		}
		if !unicode.IsLetter(r) || wasLower && unicode.IsUpper(r) {
			b.WriteByte(' ')
		}
		if unicode.IsLetter(r) {
			b.WriteRune(unicode.ToLower(r))
		}
		wasLower = unicode.IsLower(r)
	}
	return strings.Fields(b.String())
}

// Letters is a name in lower case without digits, spaces or punctuation: "Wall_2" gives "wall".
func Letters(name string) string { return strings.Join(Words(name), "") }

// Truth reads a yes or no as designers type it.
func Truth(value string) (yes, ok bool) {
	switch strings.ToLower(strings.TrimSpace(value)) {
	case "true", "1", "1.0", "yes", "y", "on":
		return true, true
	case "false", "0", "0.0", "no", "n", "off":
		return false, true
	}
	return false, false
}
