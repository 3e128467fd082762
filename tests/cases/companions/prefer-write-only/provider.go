package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-validators/resourcevalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
)

type loginResource struct{}

func (r *loginResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_login"
}

func (r *loginResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"password": schema.StringAttribute{Optional: true, Validators: []validator.String{
				stringvalidator.PreferWriteOnlyAttribute(path.MatchRoot("password_wo")),
			}},
			"password_wo": schema.StringAttribute{WriteOnly: true, Optional: true},
			"token":       schema.StringAttribute{Optional: true},
			"token_wo":    schema.StringAttribute{WriteOnly: true, Optional: true},
		},
	}
}

func (r *loginResource) ConfigValidators(context.Context) []resource.ConfigValidator {
	return []resource.ConfigValidator{resourcevalidator.PreferWriteOnlyAttribute(path.MatchRoot("token"), path.MatchRoot("token_wo"))}
}
