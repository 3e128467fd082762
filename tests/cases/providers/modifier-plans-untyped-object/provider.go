package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"value": schema.SingleNestedAttribute{Computed: true, PlanModifiers: []planmodifier.Object{wrong{}}, Attributes: map[string]schema.Attribute{
				"a": schema.StringAttribute{Computed: true},
			}},
		},
	}
}

type wrong struct{}

func (wrong) Description(context.Context) string         { return "" }
func (wrong) MarkdownDescription(context.Context) string { return "" }

func (m wrong) PlanModifyObject(ctx context.Context, req planmodifier.ObjectRequest, resp *planmodifier.ObjectResponse) {
	resp.PlanValue = types.ObjectNull(nil)
}
