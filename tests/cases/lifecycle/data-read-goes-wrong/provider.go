package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dsschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type oddDataSource struct{}

func (r *oddDataSource) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_odd"
}

func (r *oddDataSource) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = dsschema.Schema{
		Attributes: map[string]dsschema.Attribute{
			"mode":   dsschema.StringAttribute{Required: true},
			"result": dsschema.StringAttribute{Computed: true},
		},
	}
}

func (r *oddDataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var mode string
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("mode"), &mode)...)
	switch mode {
	case "error":
		resp.Diagnostics.AddError("Not found", "There is no such thing.")
	case "unknown":
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("result"), types.StringUnknown())...)
	case "null":
		resp.State.RemoveResource(ctx)
	default:
		resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("mode"), "other")...)
	}
}
