package geom

// Pose is a position and a heading. It defines a local frame whose X axis points along Facing.
type Pose struct {
	At     Vec
	Facing float64 // degrees
}

// ToWorld converts a point from the pose's frame.
func (p Pose) ToWorld(local Vec) Vec { return p.At.Add(local.Rotate(p.Facing)) }

// ToLocal converts a point into the pose's frame.
func (p Pose) ToLocal(world Vec) Vec { return world.Sub(p.At).Unturn(Dir(p.Facing)) }

// Compose converts a pose from p's frame. The facing is wrapped.
func (p Pose) Compose(local Pose) Pose {
	return Pose{p.ToWorld(local.At), Wrap(p.Facing + local.Facing)}
}
