package source

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sightline/internal/textfile"
)

func TestDecode(t *testing.T) {
	const declared = `<?xml version="1.0" encoding="%"?>`
	head := func(encoding string) string { return strings.Replace(declared, "%", encoding, 1) }
	for _, c := range []struct{ raw, want string }{
		{string(textfile.UTF16LEBOM.Encode(head("UTF-8") + "é")), "é"},
		{string(textfile.UTF8BOM.Encode(head("UTF-16") + "é")), "é"},
		{head("ISO-8859-1") + "\xe9", "é"},
		{head("UTF-8") + "\xe9", "é"},
		{head("windows-1251") + "\xd1\xf2\xe5\xed\xe0", "Стена"},
		{head("Shift_JIS") + "\x95\xc7", "壁"},
	} {
		if f, err := Decode("a", []byte(c.raw)); err != nil || !strings.HasSuffix(f.Text, "?>"+c.want) {
			t.Errorf("%q gives %v, %v; want it to end in %s", c.raw, f, err, c.want)
		}
	}
	if _, err := Decode("a", []byte(head("klingon")+"\xe9")); err == nil || !strings.Contains(err.Error(), `a:1: cannot read the encoding "klingon"`) {
		t.Errorf("error %v", err)
	}
}

func TestFollowFindsFilesAsOtherSystemsNameThem(t *testing.T) {
	dir := filepath.ToSlash(t.TempDir())
	if err := os.MkdirAll(dir+"/maps/Sets", 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(dir+"/maps/Sets/Café.tsx", []byte("found"), 0o644); err != nil {
		t.Fatal(err)
	}
	from := Place{File: &File{Name: dir + "/maps/a.tmx"}}
	for ref, moved := range map[string]bool{
		"Sets/Café.tsx": false, `..\MAPS\sets\CAFÉ.TSX`: false, "sets/cafe\u0301.tsx": false,
		`C:\Users\me\game\Sets\Café.tsx`: true, "/no/such/home/Sets/Café.tsx": true,
	} {
		var files Files
		if f, err := files.Follow(from, "tileset", ref); err != nil || f.Text != "found" || len(files.Notes) > 0 != moved {
			t.Errorf("%s gives %v, %v, notes %q", ref, f, err, files.Notes)
		}
	}
	var files Files
	_, err := files.Follow(from, "tileset", "gone.tsx")
	if err == nil || !strings.Contains(err.Error(), `a.tmx:1: cannot read the tileset "gone.tsx"`) || !slices.Contains(files.Paths, dir+"/maps/gone.tsx") {
		t.Errorf("error %v, paths %v", err, files.Paths)
	}
}

func TestNetworkSharesAreNotRead(t *testing.T) {
	var asked []string
	files := Files{Read: func(path string) ([]byte, error) { asked = append(asked, path); return nil, os.ErrNotExist }}
	_, err := files.Binary("maps/a.tmx", `\\server\a.png`)
	if err == nil || len(asked) == 0 || slices.ContainsFunc(asked, func(p string) bool { return !strings.HasPrefix(p, "maps/") }) {
		t.Errorf("asked for %q, error %v", asked, err)
	}
}

func rebuild(j JSON) any {
	switch {
	case j.IsObject():
		m := map[string]any{}
		for k, v := range j.Fields() {
			m[k] = rebuild(v)
		}
		return m
	case j.IsArray():
		list := []any{}
		for v := range j.Items() {
			list = append(list, rebuild(v))
		}
		return list
	case j.Raw[0] == '"':
		return j.Text()
	}
	var v any
	_ = json.Unmarshal([]byte(j.Raw), &v)
	return v
}

func FuzzJSONAgreesWithTheStandardLibrary(f *testing.F) {
	for _, seed := range []string{`{"a":[1,{"b\"]":"\\"},[],{}], "c" : null}`, " 1 ", `"\u00e9"`, `[1,]`, `{"a":"`, "]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "?")
		j, err := ParseJSON(&File{"a", text})
		if err != nil && strings.Contains(err.Error(), "nested deeper") {
			return
		}
		if json.Valid([]byte(text)) != (err == nil) {
			t.Fatalf("error %v", err)
		}
		var want any
		if json.Unmarshal([]byte(text), &want) == nil && !reflect.DeepEqual(rebuild(j), want) {
			t.Fatalf("got %#v, want %#v", rebuild(j), want)
		}
	})
}
