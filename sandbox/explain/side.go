package explain

// This file says why somebody is an agent's enemy, or is not.

import (
	"fmt"

	"sightline/ai/faction"
	"sightline/sandbox"
)

// attitude returns how an agent regards another as that one really is, grudges included.
func attitude(f sandbox.Frame, o, other sandbox.Object) faction.Attitude {
	return f.Scene().Factions().Toward(o.Spec.Team, o.Grudges, other.Spec.Team, other.Entity())
}

// harmless says why an agent took what it sensed for no enemy.
func harmless(f sandbox.Frame, o, other sandbox.Object) string {
	id, own, theirs := other.Spec.ID, o.Spec.Team, other.Spec.Team
	switch regard := attitude(f, o, other); {
	case other.Corpse:
		return id + " is dead, and a body counts only as evidence"
	case own == "" || theirs == "":
		return pick(own == "", o.Spec.ID, id) + " has no team, so it is nobody's enemy"
	case regard == faction.Hostile && other.Spec.Disguise != nil:
		return id + " passes for one of " + other.Spec.Disguise.As
	case regard == faction.Hostile:
		return id + " was no enemy at the last pulse"
	case own == theirs:
		return fmt.Sprintf("%s is not an enemy, as both are on the team %s", id, own)
	default:
		return fmt.Sprintf("%s is not an enemy, as the team %s is %s to %s", id, own, regard, theirs)
	}
}

// enmity is a sentence on why an agent takes for an enemy one whose team is none. It is empty for any other.
func enmity(f sandbox.Frame, o, other sandbox.Object) string {
	switch {
	case f.Scene().Attitude(o.Spec, other.Spec) == faction.Hostile:
	case attitude(f, o, other) == faction.Hostile:
		return fmt.Sprintf("%s is neutral by team, but %s bears it a grudge. ", other.Spec.ID, o.Spec.ID)
	case other.Spec.Disguise != nil:
		return fmt.Sprintf("%s is taken for an enemy, as one of %s. ", other.Spec.ID, other.Spec.Disguise.As)
	}
	return ""
}
