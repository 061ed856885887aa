package fallback

import (
	"reflect"
	"testing"
)

func TestTheSheetHoldsEveryBitmap(t *testing.T) {
	sheet := NewSheet()
	for r := range rune(runes + 2) {
		if got, want := sheet.Bitmap(r), Bitmap(r); !reflect.DeepEqual(got, want) {
			t.Fatalf("%U is %v, and should be %v", r, got, want)
		}
	}
	if got := sheet[:1000].Bitmap('a'); got != nil {
		t.Errorf("a sheet that is cut short gives %v", got)
	}
}
