package grid

// lanes is how many entries a CPU tests at once.
const lanes = 8

// pack is some entries, field by field. A lane that is not in use has no tags.
type pack struct {
	centre, half [2][lanes]float32
	tags         [lanes]Tags
	id           [lanes]int32
}

// packs is a list of entries.
type packs []pack

// packsFor returns how many packs some entries need.
func packsFor(entries uint32) uint32 { return (entries + lanes - 1) / lanes }

func (ps packs) id(i uint) int32 { return ps[i/lanes].id[i%lanes] }

func (ps packs) get(i uint) entry {
	p, lane := &ps[i/lanes], i%lanes
	return entry{[2]float32{p.centre[0][lane], p.centre[1][lane]}, [2]float32{p.half[0][lane], p.half[1][lane]}, p.tags[lane], p.id[lane]}
}

func (ps packs) set(i uint, e entry) {
	p, lane := &ps[i/lanes], i%lanes
	p.centre[0][lane], p.centre[1][lane] = e.centre[0], e.centre[1]
	p.half[0][lane], p.half[1][lane] = e.half[0], e.half[1]
	p.tags[lane], p.id[lane] = e.tags, e.id
}
