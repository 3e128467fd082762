package provider

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type userResource struct{}

func (r *userResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_user"
}

func (r *userResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":       schema.StringAttribute{Computed: true},
			"password": schema.StringAttribute{Required: true, WriteOnly: true, Sensitive: true},
		},
	}
}

func (r *userResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var password types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("password"), &password)...)
	sum := sha256.Sum256([]byte(password.ValueString()))
	hash, _ := json.Marshal(hex.EncodeToString(sum[:4]))
	old, diags := req.Private.GetKey(ctx, "hash")
	resp.Diagnostics.Append(diags...)
	resp.Diagnostics.AddWarning("Seen", fmt.Sprintf("stored %s", old))
	if !bytes.Equal(old, hash) {
		resp.RequiresReplace.Append(path.Root("password"))
	}
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "hash", hash)...)
}
