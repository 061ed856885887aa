package cli

import (
	"fmt"
	"strconv"
	"strings"

	"sightline/internal/textfile"
)

// parseShard reads --shard I/N. With no flag it is 0 of 0.
func parseShard(flag string) (shard, shards int, err error) {
	i, n, _ := strings.Cut(flag, "/")
	shard, _ = strconv.Atoi(i) // what is no number is 0, which is refused
	shards, _ = strconv.Atoi(n)
	if flag != "" && (shard < 1 || shard > shards) {
		return 0, 0, fmt.Errorf("--shard %s: give a part and the number of parts, from 1/N to N/N", flag)
	}
	return shard, shards, nil
}

// readShards reads the files of --merge.
func readShards[T any](names []string, read func([]byte) (T, error)) (parts []T, err error) {
	const largest = 128 << 20 // bytes
	for _, name := range names {
		data, err := textfile.Read(name, largest)
		if err != nil {
			return nil, err
		}
		// Windows PowerShell redirects output as UTF-16.
		text, _, err := textfile.Decode(name, data)
		if err != nil {
			return nil, err
		}
		part, err := read([]byte(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		parts = append(parts, part)
	}
	return parts, nil
}
