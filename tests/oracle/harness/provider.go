// Package harness wraps the resources, data sources and functions of a test case in a provider named demo.
package harness

import (
	"context"
	"log"
	"os"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
)

const providerName = "demo"

// Provider has no configuration, and serves what one case declares.
type Provider struct {
	NewResources   []func() resource.Resource
	NewDataSources []func() datasource.DataSource
	NewFunctions   []func() function.Function
}

func (Provider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = providerName
}

func (Provider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (Provider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

func (p Provider) Resources(context.Context) []func() resource.Resource { return p.NewResources }

func (p Provider) DataSources(context.Context) []func() datasource.DataSource {
	return p.NewDataSources
}

func (p Provider) Functions(context.Context) []func() function.Function { return p.NewFunctions }

// Main serves the provider that ORACLE_PROVIDER names. Linking is the slow part of a build, so one program holds many.
func Main(providers map[string]Provider) {
	go endWithParent()
	server := providerserver.NewProtocol6(providers[os.Getenv("ORACLE_PROVIDER")])()
	if file := os.Getenv("ORACLE_TIMING_FILE"); file != "" {
		server = timedServer{server, file}
	}
	check(tf6server.Serve("example.com/planlens/"+providerName, func() tfprotov6.ProviderServer { return server }))
}

// A Terraform that crashes leaves its providers running.
func endWithParent() {
	for parent := os.Getppid(); parent == os.Getppid(); {
		time.Sleep(time.Second)
	}
	os.Exit(1)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
