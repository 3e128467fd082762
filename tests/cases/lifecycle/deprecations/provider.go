package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

type vmResource struct{}

func (r *vmResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"old":      schema.StringAttribute{Optional: true, DeprecationMessage: "Use new."},
			"computed": schema.StringAttribute{Computed: true, DeprecationMessage: "Do not read."},
		},
		Blocks: map[string]schema.Block{
			"legacy": schema.ListNestedBlock{DeprecationMessage: "Use none."},
		},
	}
}

type goneResource struct{}

func (r *goneResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_gone"
}

func (r *goneResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		DeprecationMessage: "Use demo_vm.",
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Optional: true},
		},
	}
}
