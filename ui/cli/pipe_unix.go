//go:build unix

package cli

import (
	"os"
	"os/signal"
	"syscall"
)

// outliveReader makes writing to a closed pipe an error, and not the end of the
// process, so that "sightline check --junit r.xml ... | head" still writes its report.
func outliveReader() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
