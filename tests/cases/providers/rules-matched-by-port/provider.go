package provider

import (
	"context"
	"slices"
	"sort"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type rule struct {
	ID    types.String `tfsdk:"id"`
	Port  types.Int64  `tfsdk:"port"`
	CIDRs types.Set    `tfsdk:"cidrs"`
	Log   *logging     `tfsdk:"log"`
}

type logging struct {
	Level types.String `tfsdk:"level"`
}

type firewallResource struct{}

func (r *firewallResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_firewall"
}

func (r *firewallResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"rules": schema.SetNestedAttribute{
				Required:      true,
				PlanModifiers: []planmodifier.Set{byPort{}},
				NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
					"id":    schema.StringAttribute{Computed: true},
					"port":  schema.Int64Attribute{Required: true},
					"cidrs": schema.SetAttribute{Optional: true, Computed: true, ElementType: types.StringType, Default: setdefault.StaticValue(types.SetValueMust(types.StringType, nil))},
					"log": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
						"level": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("info")},
					}},
				}},
			},
		},
	}
}

type byPort struct{}

func (byPort) Description(context.Context) string         { return "" }
func (byPort) MarkdownDescription(context.Context) string { return "" }

func (m byPort) PlanModifySet(ctx context.Context, req planmodifier.SetRequest, resp *planmodifier.SetResponse) {
	var planned, prior []rule
	resp.Diagnostics.Append(req.ConfigValue.ElementsAs(ctx, &planned, false)...)
	resp.Diagnostics.Append(req.StateValue.ElementsAs(ctx, &prior, false)...)
	for i := range planned {
		planned[i].ID = types.StringUnknown()
		if at := slices.IndexFunc(prior, func(old rule) bool { return old.Port.Equal(planned[i].Port) }); at >= 0 {
			planned[i].ID = prior[at].ID
		}
	}
	sort.Slice(planned, func(i, j int) bool { return planned[i].Port.ValueInt64() < planned[j].Port.ValueInt64() })
	var diags diag.Diagnostics
	resp.PlanValue, diags = types.SetValueFrom(ctx, req.PlanValue.ElementType(ctx), planned)
	resp.Diagnostics.Append(diags...)
}
