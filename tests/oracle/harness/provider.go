// Package harness wraps the resources, data sources and functions of a test case in a provider named demo.
package harness

import (
	"context"
	"log"
	"os"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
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
	chosen := providers[os.Getenv("ORACLE_PROVIDER")]
	options := providerserver.ServeOpts{Address: "example.com/planlens/" + providerName}
	check(providerserver.Serve(context.Background(), func() provider.Provider { return chosen }, options))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
