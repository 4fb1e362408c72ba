package merge_test

import (
	"fmt"
	"log"

	"github.com/tracetool/tracetool/merge"
	"github.com/tracetool/tracetool/trace"
)

// Two modules were compiled at once in one JVM, and each recorded the same 20 ms pause.
func ExampleTraces() {
	var modules []*trace.Trace
	for _, name := range []string{"a.trace", "b.trace"} {
		module, err := trace.Open("../testdata/cases/pause-seen-by-two-runs/in/" + name)
		if err != nil {
			log.Fatal(err)
		}
		modules = append(modules, module)
	}
	for stack, self := range merge.Traces(modules...).Stacks(trace.Attributed) {
		fmt.Println(stack, self)
	}
	// Output:
	// [scalac typer] 60ms
	// [GC pause G1 Young Generation] 40ms
}
