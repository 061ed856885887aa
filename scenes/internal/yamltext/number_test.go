package yamltext

import (
	"errors"
	"strconv"
	"testing"
)

func TestNumbersAreRecognisedAsStrconvDoes(t *testing.T) {
	a := newAuthor(1)
	for range 50_000 {
		word := ""
		for range 1 + a.IntN(5) {
			word += a.pick("0", "1", "00", ".", "e", "E", "-", "+", "e308", "e309", "e99999999999", "1.7976931348623157", "1.7976931348623159")
		}
		want := decimal
		if _, err := strconv.ParseFloat(word, 64); errors.Is(err, strconv.ErrRange) {
			want = notFinite
		} else if err != nil {
			want = notNumber
		}
		if got := kindOfNumber(word); got != want {
			t.Fatalf("%s is of kind %d, want %d", word, got, want)
		}
	}
}
