package provider

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

type diskResource struct{}

func (r *diskResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_disk"
}

func (r *diskResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Version: 2,
		Attributes: map[string]schema.Attribute{
			"size": schema.Int64Attribute{Required: true},
			"kind": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("ssd")},
		},
	}
}

type diskModel struct {
	Size int64   `tfsdk:"size"`
	Kind *string `tfsdk:"kind"`
}

func (r *diskResource) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{
		0: {
			PriorSchema: &schema.Schema{Attributes: map[string]schema.Attribute{"size": schema.StringAttribute{Required: true}}},
			StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
				var size string
				resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("size"), &size)...)
				number, _ := strconv.ParseInt(strings.TrimSuffix(size, "GB"), 10, 64)
				resp.Diagnostics.Append(resp.State.Set(ctx, diskModel{Size: number})...)
				resp.Diagnostics.AddWarning("Upgraded", size)
			},
		},
		1: {
			StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
				var old struct {
					Gigabytes int64 `json:"gigabytes"`
				}
				if err := json.Unmarshal(req.RawState.JSON, &old); err != nil {
					resp.Diagnostics.AddError("Unreadable", err.Error())
					return
				}
				resp.DynamicValue = &tfprotov6.DynamicValue{JSON: []byte(fmt.Sprintf(`{"size": %d, "kind": "ssd"}`, old.Gigabytes))}
			},
		},
	}
}
