class_name SightlineAlert
extends Node
## Sightline's alert. Make it a child of a character, beside its sensors. Awareness rises while an
## enemy is perceived, and a timer then lets the tier down one step at a time.

## Each tier is "unaware", "suspicious", "alert" or "combat".
signal tier_changed(tier, previous)

const Actor = preload("core/actor.gd")
const Clock = preload("core/clock.gd")

enum { UNAWARE, SUSPICIOUS, ALERT, COMBAT }

const TIERS: Array = ["unaware", "suspicious", "alert", "combat"]
const THRESHOLDS: Array = [0.0, 0.25, 0.6, 1.0]
const ROUNDOFF: float = 0.000000001 # so that sixty sixtieths make one

var tier: String = "unaware"
## From 0 to 1, for a detection meter.
var awareness: float = 0.0
## Where an enemy was last seen, heard or told of.
var last_position: Vector2

var _settings: Dictionary = {}
var _level: int = UNAWARE
var _awake: bool = false # there is something left to decay
var _deadline: int = 0
var _in_view: bool = false
var _last: Dictionary = {"tick": 0, "worth": UNAWARE, "position": Vector2.ZERO} # the latest stimulus
var _shouted: int = 0 # news from before this tick has been shouted
var _next_shout: int = 0


func sightline_role() -> String:
	return "alert"


func tune(actor: Actor) -> void:
	_settings = actor.settings.get("alert", {})


## Returns the tier as a number, from 0 for unaware to 3 for combat.
func level() -> int:
	return _level


## Forgets everything.
func calm() -> void:
	_level = UNAWARE
	_awake = false
	awareness = 0.0
	_last = {"tick": 0, "worth": UNAWARE, "position": last_position}
	_publish()


# Goes straight to combat, as damage does.
func provoke(from: Vector2, source: Actor, tick: int) -> void:
	if not _settings.is_empty():
		_last = {"tick": tick, "worth": _raise(tick, 1.0, COMBAT), "position": from, "about": source}
		_publish()


# Plays one tick, with the noises that each sensor has just reported.
func perceive(actor: Actor, noises: Dictionary, tick: int) -> void:
	if _settings.is_empty():
		return
	_watch(actor.sensors, tick)
	for sensor in noises:
		var feed = sensor.settings.get("alerts")
		for arrival in noises[sensor] if feed != null else []:
			var noise: Dictionary = arrival["noise"]
			if arrival["enemy"]:
				_hear(arrival, feed, tick)
			elif noise.has("news") and actor.is_ally(noise["source"]):
				_tell(actor, noise["news"], int(min(noise["news"]["worth"], TIERS.find(feed["cap"]))), tick)
	_decay(tick)
	_publish()


# Returns the noise by which it tells its allies of fresh news, or an empty dictionary.
func shout(actor: Actor, tick: int) -> Dictionary:
	var tuned = actor.settings.get("shout")
	if tuned == null or _level < max(TIERS.find(tuned["tier"]), SUSPICIOUS) or _last["tick"] < _shouted or tick < _next_shout:
		return {}
	_shouted = _last["tick"] + 1
	_next_shout = tick + Clock.ticks(tuned["every"])
	return {"position": actor.at, "radius": tuned["radius"], "source": actor, "news": _last}


# Raises awareness by the strongest enemy in a sensor's signals that is still below its cap.
func _watch(sensors: Array, tick: int) -> void:
	var risen: float = awareness
	var strongest: float = -1.0
	var reach: int = UNAWARE
	var best: Dictionary = {}
	for sensor in sensors:
		var feed = sensor.settings.get("alerts")
		for found in sensor.signals if feed != null and not sensor.listens else []:
			var strength: float = found["strength"] * feed["weight"]
			if not found["enemy"] or (strength <= 0.0 and feed["instant"] == "unaware"):
				continue
			var ticks: float = _settings["time_to_detect"] * Clock.RATE
			risen = _greater(risen, _fed(feed, awareness + strength / ticks if ticks > 0.0 else 1.0))
			reach = int(max(reach, _reach(feed)))
			if strength > strongest:
				strongest = strength
				best = found
	_in_view = strongest >= 0.0
	if _in_view:
		_last = {"tick": tick, "worth": _raise(tick, risen, reach), "position": best["point"], "about": best["thing"]}


# Adds a noise's loudness once, and makes the agent at least suspicious.
func _hear(arrival: Dictionary, feed: Dictionary, tick: int) -> void:
	if feed["weight"] <= 0.0 and feed["instant"] == "unaware":
		return
	var risen: float = _greater(awareness + arrival["strength"] * feed["weight"], THRESHOLDS[SUSPICIOUS])
	var worth: int = _raise(tick, _fed(feed, risen), _reach(feed))
	if not _in_view:
		_last = {"tick": arrival["noise"]["tick"], "worth": worth, "position": arrival["point"], "about": arrival["thing"]}


# Takes in an ally's news. Its timer counts from the first stimulus, so old news raises less or nothing.
func _tell(actor: Actor, news: Dictionary, worth: int, tick: int) -> void:
	var told: int = worth
	var deadline: int = news["tick"] + _hold(told)
	while deadline <= tick and told > UNAWARE:
		told -= 1
		deadline += _hold(told)
	var fresher: bool = not _awake or news["tick"] > _last["tick"]
	if told == UNAWARE or (told <= _level and not fresher):
		return
	if told > _level or (told == _level and deadline > _deadline):
		_deadline = deadline
	_last = {"tick": news["tick"], "worth": worth, "position": news["position"], "about": news.get("about")}
	if _last["about"] != null:
		actor.resent(_last["about"])
	_awake = true
	_level = int(max(_level, told))
	awareness = _greater(awareness, THRESHOLDS[told])


# Lifts awareness, and refills the timer unless the tier is above the stimulus's reach. Returns its worth.
func _raise(tick: int, to: float, reach: int) -> int:
	_awake = true
	awareness = _greater(awareness, to)
	while _level < COMBAT and awareness + ROUNDOFF >= THRESHOLDS[_level + 1]:
		_level += 1
		awareness = _greater(awareness, THRESHOLDS[_level])
	if _level <= reach:
		_deadline = tick + _hold(_level)
	return int(min(_level, reach))


func _decay(tick: int) -> void:
	if not _awake or tick < _deadline:
		return
	if _level == UNAWARE:
		calm()
		return
	_level -= 1
	awareness = THRESHOLDS[_level]
	_deadline = tick + _hold(_level)


func _hold(of_level: int) -> int:
	return int(max(1, Clock.ticks(_settings["hold"][TIERS[of_level]])))


# Holds awareness to a sensor's cap, and lifts it to its instant tier.
static func _fed(feed: Dictionary, risen: float) -> float:
	var cap: float = THRESHOLDS[TIERS.find(feed["cap"])]
	return _greater(risen if risen < cap else cap, THRESHOLDS[TIERS.find(feed["instant"])])


# Godot 3's max rounds to single precision, which would move the tick on which a tier is reached.
static func _greater(a: float, b: float) -> float:
	return a if a > b else b


static func _reach(feed: Dictionary) -> int:
	return int(max(TIERS.find(feed["cap"]), TIERS.find(feed["instant"])))


func _publish() -> void:
	var previous: String = tier
	tier = TIERS[_level]
	last_position = _last["position"]
	if tier != previous:
		emit_signal("tier_changed", tier, previous)
