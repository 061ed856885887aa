package main

import "testing"

func TestNearSegmentsAreJoinedAndFarOnesKept(t *testing.T) {
	const (
		other = "\x01\x02ab"
		far   = "\x00\x41\x80\x80\x01\x0b\x01z"
		given = preamble + other + "\x0b\x17\x03" + "\x00\x41\xc0\x00\x0b\x01x" + "\x00\x41\xc3\x00\x0b\x01y" + far
		want  = preamble + other + "\x0b\x13\x02" + "\x00\x41\xc0\x00\x0b\x04x\x00\x00y" + far
	)
	if got, err := join([]byte(given)); err != nil || string(got) != want {
		t.Errorf("got %q (%v)", got, err)
	}
	for _, broken := range []string{"", given[:len(given)-1], preamble + "\x0b\x02\x01\x01"} {
		if _, err := join([]byte(broken)); err == nil {
			t.Errorf("%q is accepted", broken)
		}
	}
}
