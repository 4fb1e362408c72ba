package speedscope_test

import (
	"log"
	"os"
	"strings"

	"github.com/tracetool/tracetool/speedscope"
	"github.com/tracetool/tracetool/trace"
)

func ExampleWrite() {
	t, err := trace.Read(strings.NewReader(`[{"name":"link","ph":"X","pid":1,"tid":7,"ts":5,"dur":2.5}]`), "app")
	if err != nil {
		log.Fatal(err)
	}
	if err := speedscope.Write(os.Stdout, t); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"$schema":"https://www.speedscope.app/file-format-schema.json","exporter":"tracetool","name":"app","profiles":[
	// {"type":"evented","name":"thread 7","unit":"nanoseconds","events":[{"type":"O","frame":0,"at":0},{"type":"C","frame":0,"at":2500}],"startValue":0,"endValue":2500}
	// ],"activeProfileIndex":0,"shared":{"frames":[
	// {"name":"link"}
	// ]}}
}
