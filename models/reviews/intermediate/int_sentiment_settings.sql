{{ regulars.configure_model() }}

select {{ regulars.quote_literal(var('regulars_sentiment_model')) }} as pretrained_model
