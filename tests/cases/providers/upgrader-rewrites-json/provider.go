package provider

import (
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Version: 1,
		Attributes: map[string]schema.Attribute{
			"id": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
			"disk": schema.SingleNestedAttribute{Required: true, Attributes: map[string]schema.Attribute{
				"size": schema.Int64Attribute{Required: true},
				"kind": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("ssd")},
			}},
		},
	}
}

func (r *vmResource) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{0: {StateUpgrader: unwrapDisk}}
}

func unwrapDisk(_ context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
	var old map[string]any
	if err := json.Unmarshal(req.RawState.JSON, &old); err != nil {
		resp.Diagnostics.AddError("Unreadable state", err.Error())
		return
	}
	if disks, ok := old["disk"].([]any); ok && len(disks) > 0 {
		old["disk"] = disks[0]
	}
	text, _ := json.Marshal(old)
	resp.DynamicValue = &tfprotov6.DynamicValue{JSON: text}
}
