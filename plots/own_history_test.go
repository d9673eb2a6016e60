package plots

import (
	"strings"
	"testing"

	"github.com/invariants/invariants/solvers/beans"
)

func TestAmberIsForTheBowlsThatCanFire(t *testing.T) {
	for take, want := range map[int]string{
		1: "empty, 1 or more", 2: "empty, 1 bean, 2 or more", 3: "empty, 1 bean, 2 beans, 3 or more", 10: "empty, 1 to 4, 5 to 9, 10 or more",
	} {
		key, shade := countShades(take)
		var labels []string
		for _, s := range key {
			labels = append(labels, s.meaning)
		}
		if got := strings.Join(labels, ", "); got != want+": enough to fire" {
			t.Errorf("take %d: the key is %q", take, got)
		}
		for count := range 30 {
			if (shade(count) == amber) != (count >= take) || (shade(count) == mist) != (count == 0) {
				t.Errorf("take %d: a bowl of %d has the wrong colour", take, count)
			}
		}
	}
	if _, shade := countShades(anyRule); shade(2) == shade(3) || shade(3) == shade(4) {
		t.Error("with no rule given, a bowl of 3 looks like its neighbours")
	}
	if _, err := RuleHistory("t", [][]int{{1}}, beans.Rule{}).Render(); err == nil || !strings.Contains(err.Error(), "at least one bean") {
		t.Errorf("a take of 0 gives %v", err)
	}
}
