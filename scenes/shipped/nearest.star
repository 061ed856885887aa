"""Finds the nearest enemy in a radius that has a clear line."""

settings = {
    "radius": setting.float(6, unit = "m", min = 0, max = 100, soft = (1, 15), handle = "radius", help = "How far it looks."),
    "detects": setting.layers(["character"], help = "The layers to detect."),
    "obstructed_by": setting.layers(["wall"], help = "The layers that hide a target."),
}

outputs = {
    "found": output.bool("Whether there is a target."),
    "target": output.object("The nearest enemy."),
}

alerts = True

def update(p, s, state):
    target = None
    for other in p.overlap(s.radius, s.detects):  # nearest first
        if not p.gate(other, "team", other.enemy):
            continue
        wall = p.cast(p.position, other.position, s.obstructed_by, skip = other)
        if not p.gate(other, "blocker", not wall, "%s is in the way" % wall.object if wall else "the line is clear"):
            continue
        if p.gate(other, "nearest", not target, "%s is nearer" % target if target else "no enemy is nearer"):
            target = other
            p.detect(target)
    p.write("found", target != None)
    p.write("target", target)

def draw(g, p, s, state):
    g.outline(p.position, s.radius)
    for signal in p.signals():
        g.arrow(p.position, signal.point, tone = "detected")
