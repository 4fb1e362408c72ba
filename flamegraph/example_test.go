package flamegraph_test

import (
	"fmt"
	"log"
	"regexp"
	"strings"

	"github.com/tracetool/tracetool/flamegraph"
	"github.com/tracetool/tracetool/trace"
)

func ExampleWrite() {
	build, err := trace.Open("../testdata/scalac/shop")
	if err != nil {
		log.Fatal(err)
	}
	var svg strings.Builder
	if err := flamegraph.Write(&svg, build, flamegraph.Options{Title: "The shop"}); err != nil {
		log.Fatal(err)
	}
	for _, title := range regexp.MustCompile(`<title>(.*)</title>`).FindAllStringSubmatch(svg.String(), 4) {
		fmt.Println(title[1])
	}
	// Output:
	// The shop
	// all (19.3 s, 100.00%)
	// scalac (19.0 s, 98.48%)
	// typer (6.38 s, 33.06%)
}
