{#- Whether an attribute's name (`profiles.attribute` and `profiles.plain_name`) suggests a kind of content. `plain`
    patterns match the lower-case name without separators; `words` must match whole words. -#}
{% macro is_name_suggesting(content) -%}
    {%- set patterns = {
        'contact': {
            'plain': '^(customer|client|contact|user|billing|shipping|home|work|primary)?'
                ~ '((first|last|full|middle|given|family|sur|fore|nick|user|display)?name|e?mail(address)?'
                ~ '|(tele|cell|mobile)?phone(number|no)?|street(address|name)?[12]?|address(line)?[12]?)$',
            'words': 'ssn|iban|passport|password',
        },
        'identifier': {
            'plain': 'name|mail|phone|mobile|street|address|postcode|postal|zip|latitude|longitude|cardn|uuid|token',
            'words': 'id|key|no|nr|number$|ip|tel|fax|lat|lon|lng',
        },
        'protected': {
            'plain': 'gender|ethnic|religio|health|medical|disab|pregnan|sexual|diagnos|salutation|racial|diabet|lgbt',
            'words': 'sex|race|faith|caste|male|female|hiv',
        },
        'running_total': {
            'plain': 'lifetime|total|todate|last|latest|recency|cancel|churn|lapsed|active|status|tier|spen[dt]|revenue|orders',
            'words': 'ltv|clv',
        },
    }[content] -%}
    {%- set words = patterns.words.split('|') -%}
    {%- set camel_words = words | map('capitalize') | list + words | map('upper') | list -%}
    (
        {{ regulars.matches_pattern('profiles.plain_name', patterns.plain) }}
        or {{ regulars.matches_pattern('lower(profiles.attribute)', '(^|[^a-z])(' ~ patterns.words ~ ')($|[^a-z])') }}
        or {{ regulars.matches_pattern('profiles.attribute', '[a-z](' ~ camel_words | join('|') ~ ')($|[^a-z])') }}
    )
{%- endmacro %}
