{% set arms = [] %}
{% for name, experiment in regulars.get_mapping_setting('regulars_experiments').items() if execute %}
    {% set holdout = experiment.get('holdout_share', 0.1) | float %}
    {% set variants = experiment.variants | unique | list %}
    {% if not variants or 'control' in variants %}
        {{ regulars.raise_error('regulars_experiments.' ~ name
            ~ '.variants must list the treatments. The control is added for you.') }}
    {% endif %}
    {% set share = (1 - holdout) / variants | length %}
    {% set experiment_columns = [
        name, experiment.get('segment'), experiment.get('base_rate', 0.05), experiment.get('smallest_uplift', 0.01),
    ] %}
    {% do arms.append(experiment_columns + ['control', true, 0, holdout]) if holdout %}
    {% for variant in variants %}
        {% set range_end = 1 if loop.last else holdout + loop.index * share %}
        {% do arms.append(experiment_columns + [variant, false, holdout + loop.index0 * share, range_end]) %}
    {% endfor %}
{% endfor %}

{{ regulars.select_rows({
    'experiment': 'string', 'segment': 'string', 'base_rate': 'double', 'smallest_uplift': 'double',
    'variant': 'string', 'is_control': 'boolean', 'range_start': 'double', 'range_end': 'double',
}, arms) }}
