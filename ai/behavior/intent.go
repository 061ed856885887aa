package behavior

// Pace says whose setting multiplies an agent's speed.
type Pace uint8

// The paces.
const (
	Stroll   Pace = iota // none
	Chase                // Settings.ChasePace
	Homeward             // the leash's pace
	CatchUp              // the party's catch_up
)

// Intent is all that other systems need to know of what an agent is doing. They read this, and never test its Mode.
type Intent struct {
	Pace        Pace
	Attack      bool // it strikes when its target is in reach
	Hunting     bool // it is after an enemy, so its leash applies
	GoalDrifts  bool // its goal follows something that moves
	InFormation bool // it keeps a slot in a party
	OnPatrol    bool // it walks its round
	AtPost      bool // it stands at its post, or is on its way there
	Retreating  bool // its leash has broken, and it walks home
	Escaping    bool // it flees, or runs for help
	Errand      bool // it is on its way to look at something, or to tell somebody
}

var intents = [...]Intent{
	Holding:       {AtPost: true},
	Patrolling:    {OnPatrol: true},
	Following:     {Pace: CatchUp, GoalDrifts: true, InFormation: true},
	Looking:       {},
	Investigating: {Hunting: true, GoalDrifts: true, Errand: true},
	Searching:     {Hunting: true},
	Chasing:       {Pace: Chase, Hunting: true, GoalDrifts: true},
	Attacking:     {Pace: Chase, Hunting: true, GoalDrifts: true, Attack: true},
	Returning:     {Pace: Homeward, Retreating: true},
	Fleeing:       {Pace: Chase, Escaping: true},
	Reporting:     {Pace: Chase, Escaping: true, GoalDrifts: true, Errand: true},
	GivingWay:     {},
}

// Intent returns what the last decision means for the other systems. It goes with the Order.
func (m *Mind) Intent() Intent { return intents[min(int(m.Mode), len(intents)-1)] }
