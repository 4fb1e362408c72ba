package convert_test

import (
	"log"
	"os"

	"github.com/tracetool/tracetool/convert"
	"github.com/tracetool/tracetool/trace"
)

func ExampleWrite() {
	t, err := trace.Open("../testdata/cases/completion/in")
	if err != nil {
		log.Fatal(err)
	}
	if err := convert.Write(os.Stdout, t, convert.Collapsed, trace.Attributed); err != nil {
		log.Fatal(err)
	}
	// Output:
	// scalac;typer 20000
	// scalac;typer;caller 30000
	// scalac;typer;↯;Lib.scala;Lib 50000
}
