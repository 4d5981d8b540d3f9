import re
from pathlib import Path

from samtranslator.translator.transform import transform
from samtranslator.yaml_helper import yaml_parse

ROOT = Path(__file__).parents[2]


def source_template():
    return yaml_parse((ROOT / "template.yaml").read_text(encoding="utf-8"))


def translated_template(**parameters):
    """The CloudFormation that SAM's own transform makes of the template."""
    template = source_template()
    for resource in template["Resources"].values():
        for name in ("CodeUri", "ContentUri"):
            if name in resource.get("Properties", {}):
                resource["Properties"][name] = "s3://bucket/key"
    return transform(template, parameters, managed_policy_loader=None)


def allowed_actions(role):
    """All that a role may do, with every parameter turned on."""
    resources = source_template()["Resources"]
    documents = [policy["PolicyDocument"] for policy in resources[role]["Properties"]["Policies"]]
    shared = resources["BanksAndBedrockPolicy"]["Properties"]
    if role in str(shared["Roles"]):
        documents.append(shared["PolicyDocument"])
    return set(re.findall(r"\b[a-z-]+:[A-Z]\w+", str(documents)))
