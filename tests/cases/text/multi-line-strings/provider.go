package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
)

type docResource struct{}

func (r *docResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_doc"
}

func (r *docResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":  schema.StringAttribute{Computed: true},
			"a":   schema.StringAttribute{Optional: true},
			"b":   schema.StringAttribute{Optional: true},
			"c":   schema.StringAttribute{Optional: true},
			"d":   schema.StringAttribute{Optional: true},
			"e":   schema.StringAttribute{Optional: true},
			"f":   schema.StringAttribute{Optional: true},
			"g":   schema.StringAttribute{Optional: true},
			"h":   schema.StringAttribute{Optional: true},
			"key": schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		},
	}
}
