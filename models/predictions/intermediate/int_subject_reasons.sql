{{ config(materialized='view') }}

{% set feature_list = ref('regulars', 'int_feature_list') %}
{% set attributes = regulars.query_if_built(
    feature_list, 'select feature, label, kind from ' ~ feature_list ~ " where kind <> 'behaviour' order by 1"
) %}

with ranks as (
    select {{ regulars.generate_integers(1, 3) }} as rank
),

topics as (
    select
        features.*,
        signals.product_name as signal_name,
        tasks.is_sensitive,
        tasks.subject_level,
        ranks.rank,
        case ranks.rank when 1 then scores.topic_1 when 2 then scores.topic_2 else scores.topic_3 end as topic,
        case ranks.rank when 1 then scores.effect_1 when 2 then scores.effect_2 else scores.effect_3 end as effect
    from {{ ref('regulars', 'int_example_scores') }} as scores
    inner join {{ ref('regulars', 'int_example_features') }} as features
        on scores.task = features.task and scores.customer_id = features.customer_id
    left join {{ ref('regulars', 'int_customer_signals') }} as signals
        on scores.task = signals.task and scores.customer_id = signals.customer_id
    inner join {{ ref('regulars', 'prediction_tasks') }} as tasks on scores.task = tasks.task
    cross join ranks
    where features.is_open
)

select
    task,
    customer_id,
    rank,
    coalesce(case topic
        when 'recency'
            then case
                when recency__days = 0 then 'Ordered that day'
                else 'No order for ' || {{ regulars.format_count('recency__days', 'day') }}
            end || coalesce('; usually every ' || cast(round(recency__usual_gap) as int), '; has bought on one day only')
        when 'frequency'
            then
                {{ regulars.format_count('frequency__purchases', 'order') }} || ', ' || frequency__last_90_days
                || ' in the last 90 days'
        when 'spend'
            then
                'Spent ' || {{ regulars.format_number('spend__total', 2) }} || ', '
                || {{ regulars.format_number('spend__last_90_days', 2) }} || ' in the last 90 days'
        when 'trend'
            then
                {{ regulars.format_count('frequency__last_90_days', 'order') }} || ' in the last 90 days, against '
                || (frequency__last_180_days - frequency__last_90_days) || ' in the 90 before'
        when 'tenure'
            then coalesce(
                'First bought ' || {{ regulars.format_count('tenure__days', 'day') }} || ' ago',
                'Signed up ' || {{ regulars.format_count('tenure__days_since_sign_up', 'day') }} || ' ago'
            )
        when 'season'
            then coalesce(
                'Bought on ' || {{ regulars.format_count('season__purchases_a_year_ago', 'day') }} || ' in this season last year',
                'Not yet a customer in this season last year'
            )
        when 'refunds'
            then coalesce(
                cast(round(100 * refunds__share) as int) || '% of spend refunded, last '
                || {{ regulars.format_count('refunds__days_since', 'day') }} || ' ago',
                'No refunds'
            )
        when 'breadth'
            then
                coalesce({{ regulars.format_count('breadth__products', 'different product') }} || '; ', '')
                || 'lines per order: ' || {{ regulars.format_number('breadth__lines_per_order', 1) }}
        when 'outlook'
            then {{ regulars.format_count('frequency__purchase_days', 'purchase day') }} || ' in '
                || {{ regulars.format_count('tenure__days + 1', 'day') }} || ', the last '
                || {{ regulars.format_count('recency__days', 'day') }} || ' ago'
        when 'favourites' then coalesce('Mostly buys ' || favourites__category, 'No favourite category')
        when 'basket' then coalesce('Bought ' || signal_name, 'Has bought none of the strongest signals')
        when 'rule' then coalesce('The rule scores ' || {{ regulars.format_number('baseline_score') }}, 'The rule gives no score')
        {% if regulars.is_module_enabled('subscriptions') %}
            when 'renewal' then coalesce(
                'Renews in ' || {{ regulars.format_count('renewal__days_until', 'day') }} || '; billed every '
                || {{ regulars.format_count('renewal__billing_months', 'month') }}, 'No active subscription'
            )
            when 'subscription' then coalesce(
                'Subscribed for ' || {{ regulars.format_count('subscription__months', 'month') }}
                || coalesce(', at ' || {{ regulars.format_number('subscription__monthly_amount', 2) }} || ' a month', ''),
                'No active subscription'
            )
            when 'calendar' then coalesce(
                'Joined in month ' || calendar__month_of_joining || ' of the year' || coalesce(
                    '; ' || cast(round(100 * calendar__cancelled_a_year_ago) as int) || '% cancelled in this season last year', ''
                ), 'Has never subscribed'
            )
        {% endif %}
        {% if regulars.is_module_enabled('events') %}
            when 'activity' then coalesce(
                {{ regulars.format_count('activity__sessions', 'visit') }} || ', the last '
                || {{ regulars.format_count('activity__days_since', 'day') }} || ' ago',
                'No recent visit'
            )
            when 'usage' then coalesce(
                {{ regulars.format_count('usage__events', 'event') }} || ', ' || usage__last_7_days || ' in the last 7 days',
                'No recent visit'
            )
            {% set phrases = {
                'views': 'product view', 'cart': 'cart addition', 'checkout': 'checkout', 'purchase': 'online purchase',
                'support': 'support contact',
            } %}
            {% if var('regulars_propensity_products') %}
                {% do phrases.update({'interest': 'step towards it', 'substitutes': 'step towards a substitute'}) %}
            {% endif %}
            {% for topic, phrase in phrases.items() %}
            when '{{ topic }}' then coalesce(
                'Last {{ phrase }} ' || {{ regulars.format_count(topic ~ '__days_since', 'day') }} || ' ago; '
                || {{ topic }}__count || ' lately',
                'No recent {{ phrase }}'
            )
            {% endfor %}
        {% endif %}
        {% if regulars.is_module_enabled('reviews') %}
            when 'reviews' then coalesce(
                'Last review ' || {{ regulars.format_count('reviews__days_since', 'day') }} || ' ago'
                || coalesce(', rated ' || {{ regulars.format_number('reviews__last_rating', 1) }}, '')
                || case when reviews__last_tone < 0 then ', negative' when reviews__last_tone > 0 then ', positive' else '' end,
                'No reviews'
            )
        {% endif %}
        {% for source in regulars.get_custom_features() %}
            when '{{ source.topic }}'
                then concat_ws('; '
                    {% for column, feature in source.columns.items() %}
                        {% set is_number = source.families[column] in ('integer', 'fraction', 'boolean') %}
                        , {{ regulars.quote_literal(source.topic ~ ' ' ~ column ~ ' is ') }}
                        || coalesce({{ regulars.format_number(feature) if is_number else feature }}, 'not known')
                    {% endfor %}
                )
        {% endfor %}
        {% for feature, label, kind in attributes %}
            when '{{ feature }}'
                then
                    {{ regulars.quote_literal(label ~ ' is ') }}
                    || coalesce({{ regulars.format_number(feature) if kind == 'number' else feature }}, 'not known')
        {% endfor %}
    end, 'No purchases yet') as reason,
    case when effect < 0 then 'lowers' else 'raises' end as direction,
    is_sensitive,
    subject_level
from topics
where topic is not null
