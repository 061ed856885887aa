package geom

import (
	"encoding/json"
	"math"
	"testing"
)

func TestVecText(t *testing.T) {
	v := V(1.5, math.Copysign(0, -1))
	if data, err := json.Marshal(v); err != nil || string(data) != "[1.5,0]" || v.String() != "(1.5, 0)" {
		t.Errorf("got %s, %v and %v", data, err, v)
	}
	if err := json.Unmarshal([]byte("[3, -4]"), &v); err != nil || v != V(3, -4) {
		t.Errorf("got %v, %v", v, err)
	}
	for _, bad := range []string{"[]", "[1]", "[1,2,3]", `{"X":1}`, `["a",1]`} {
		if json.Unmarshal([]byte(bad), &v) == nil {
			t.Errorf("%s is accepted", bad)
		}
	}
}

func TestUnitAtExtremes(t *testing.T) {
	for v, want := range map[Vec]Vec{{}: {}, {0, 1e-320}: {0, 1}, {-3e300, 4e300}: {-0.6, 0.8}, {math.Inf(1), 1}: {}, {math.NaN(), 1}: {}} {
		if got := v.Unit(); !(got.Dist(want) < 1e-15) {
			t.Errorf("%v: got %v, want %v", v, got, want)
		}
	}
}

func TestPoseFrames(t *testing.T) {
	pose := Pose{V(1, 2), 90}
	if pose.ToWorld(V(3, 1)) != V(0, 5) || pose.ToLocal(V(0, 5)) != V(3, 1) || pose.Compose(Pose{V(3, 1), 180}) != (Pose{V(0, 5), -90}) {
		t.Error("a pose's frame is wrong")
	}
}
