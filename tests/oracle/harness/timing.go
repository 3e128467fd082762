package harness

import (
	"context"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// timedServer repeats each PlanResourceChange that Terraform asks for, in process and without logging, and writes the
// median seconds to a file.
type timedServer struct {
	tfprotov6.ProviderServer
	file string
}

func (s timedServer) PlanResourceChange(_ context.Context, req *tfprotov6.PlanResourceChangeRequest) (resp *tfprotov6.PlanResourceChangeResponse, err error) {
	var seconds []float64
	for first := time.Now(); time.Since(first) < time.Second; {
		start := time.Now()
		resp, err = s.ProviderServer.PlanResourceChange(context.Background(), req)
		seconds = append(seconds, time.Since(start).Seconds())
	}
	slices.Sort(seconds)
	check(os.WriteFile(s.file, strconv.AppendFloat(nil, seconds[len(seconds)/2], 'f', -1, 64), 0o600))
	return resp, err
}
