# Sightline's clock. The drop-in nodes count its ticks, whatever the game's physics rate.

const RATE: float = 60.0


static func ticks(seconds: float) -> int:
	return int(floor(seconds * RATE + 0.5))


# Returns the number by which Sightline spreads the pulses of an agent: FNV-1a, with a final mix.
static func stagger(id: String) -> int:
	var mixed: int = 2166136261
	for byte in id.to_utf8_buffer():
		mixed = ((mixed ^ byte) * 16777619) & 0xFFFFFFFF
	mixed = ((mixed ^ (mixed >> 16)) * 0x45d9f3b) & 0xFFFFFFFF
	return mixed ^ (mixed >> 16)
