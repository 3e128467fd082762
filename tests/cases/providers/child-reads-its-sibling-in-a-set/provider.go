package provider

import (
	"context"
	"fmt"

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
			"users": schema.SetNestedAttribute{
				Optional: true,
				NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
					"a":  schema.StringAttribute{Optional: true},
					"id": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{peek{}}},
				}},
			},
		},
	}
}

type peek struct{}

func (peek) Description(context.Context) string         { return "" }
func (peek) MarkdownDescription(context.Context) string { return "" }

func (m peek) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	var config, state, plan types.String
	at := req.Path.ParentPath().AtName("a")
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, at, &config)...)
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, at, &state)...)
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, at, &plan)...)
	resp.Diagnostics.AddWarning("Seen", fmt.Sprintf("%s %s: %s %s %s", req.Path, req.PathExpression, config, state, plan))
}
