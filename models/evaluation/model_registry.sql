-- render() disables the row limit of --empty, so the registry keeps its rows.
select
    store.task,
    store.model_version,
    store.trained_as_of,
    champions.model_version is not null as is_champion,
    store.fit_number,
    store.fit_reason,
    store.is_accepted,
    store.contest_rows,
    store.challenger_log_loss,
    store.champion_log_loss,
    store.algorithm,
    store.training_rows,
    store.libraries,
    store.format_version
from {{ ref('regulars', 'model_store').render() }} as store
left join {{ ref('regulars', 'int_champions') }} as champions on store.model_version = champions.model_version
