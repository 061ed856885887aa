"""Scores each enemy that another sensor sees, and picks the most dangerous."""

settings = {
    "sight": setting.sensor("eyes", help = "The sensor whose signals are scored."),
    "near": setting.float(10, unit = "m", above = 0, max = 100, soft = (1, 20), handle = "radius", help = "Nearness scores 1 underfoot and 0 from here out."),
    "weapon": setting.float(1, min = 0, max = 10, help = "The score for each point of a target's danger property."),
    "loyalty": setting.float(0.2, min = 0, max = 10, soft = (0, 1), help = "A bonus for the current target, so that it does not dither."),
}

outputs = {
    "target": output.object("The most dangerous enemy."),
    "score": output.float("Its score."),
    "switches": output.int("How many times the target has changed."),
}

def scores(p, s, state):
    result = {}
    for signal in p.signals(s.sight):
        other = signal.object
        if other and other.present and p.gate(other, "team", other.enemy):
            score = max(0, 1 - other.distance / s.near) + s.weapon * other.property("danger", 0)
            result[other] = score + (s.loyalty if other == state.get("target") else 0)
    return result

def update(p, s, state):
    scored = scores(p, s, state)
    best = max(scored, key = scored.get) if scored else None
    for other, score in scored.items():
        if p.gate(other, "score", other == best, "%s scores highest" % best, value = score, limit = scored[best]):
            p.detect(other)
    if best != state.get("target"):
        state["target"] = best
        state["switches"] = state.get("switches", 0) + 1
    p.write("target", best)
    p.write("score", scored.get(best))
    p.write("switches", state.get("switches", 0))

def draw(g, p, s, state):
    for other, score in scores(p, s, state).items():
        tone = "detected" if other == state.get("target") else "faint"
        g.line(p.position, other.position, tone = tone)
        g.label((p.position + other.position * 2) / 3, str(math.round(score * 10) / 10), tone = tone)
