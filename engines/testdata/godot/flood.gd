extends Node2D
# Floods a listener that answers and then reads nothing, and says how much was ever queued.

const Build = preload("build.gd")

var link
var links = 0
var frames = 0
var most = 0
var long_text = "x".repeat(20000)


func _ready():
	add_to_group("sightline")
	link = Build.part(self, "link", {"port": int(OS.get_environment("PORT"))})
	link.connect("linked", self, "on_linked")


func on_linked():
	links += 1


func sightline_state():
	return {"tier": long_text}


func _physics_process(_delta):
	if links == 2:
		print("it links again %s" % (most < 5000000))
		get_tree().quit()
	if not link.is_linked():
		OS.delay_msec(1)
		return
	frames += 1
	most = max(most, link._sink._queued)
	if frames == 600:
		print("poses are dropped %s" % (links == 1 and most > 100000 and most < 300000))
	if frames > 600:
		link.log_text(self, long_text)
