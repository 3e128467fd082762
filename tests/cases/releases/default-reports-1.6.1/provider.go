package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"zone": schema.StringAttribute{Optional: true, Computed: true, Default: noZone{}},
		},
	}
}

type noZone struct{}

func (noZone) Description(context.Context) string         { return "" }
func (noZone) MarkdownDescription(context.Context) string { return "" }

func (m noZone) DefaultString(ctx context.Context, req defaults.StringRequest, resp *defaults.StringResponse) {
	resp.Diagnostics.AddWarning("Guessing a zone", "None is set.")
	resp.Diagnostics.AddError("No zone", "Set one.")
	resp.PlanValue = types.StringValue("a")
}
