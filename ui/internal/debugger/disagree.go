package debugger

import (
	"context"

	"sightline/sandbox/replay"
)

func firstDisagreement(ctx context.Context, r *replay.Recording) (*disagreement, error) {
	return nil, nil
}
