//go:build !unix

package cli

// outliveReader has nothing to do where a closed pipe raises no signal.
func outliveReader() {}
