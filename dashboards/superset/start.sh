#!/usr/bin/env bash
# Serves the dashboard on loopback: start.sh SUPERSET_VENV PUBLISHED_DATABASE PORT
set -euo pipefail
bin=$(cd "$1/bin" && pwd)
export SUPERSET_HOME="${SUPERSET_HOME:-$bin/../home}"
export SUPERSET_CONFIG_PATH="$SUPERSET_HOME/config.py"

if [ ! -f "$SUPERSET_HOME/password" ]; then
    mkdir -p "$SUPERSET_HOME"
    chmod 700 "$SUPERSET_HOME"
    generate_secret() { "$bin/python" -c 'import secrets; print(secrets.token_hex(16))'; }
    # Superset rejects file databases unless PREVENT_UNSAFE_DB_CONNECTIONS is False.
    printf '%s\n' "SECRET_KEY = '$(generate_secret)'" "PREVENT_UNSAFE_DB_CONNECTIONS = False" > "$SUPERSET_CONFIG_PATH"
    password=$(generate_secret)
    "$bin/superset" db upgrade
    "$bin/superset" fab create-admin --username admin --firstname Regulars --lastname Admin \
        --email admin@localhost --password "$password"
    "$bin/superset" init
    echo "$password" > "$SUPERSET_HOME/password"
fi

"$bin/python" "$(dirname "$0")/bundle.py" "$2" "$SUPERSET_HOME/regulars.zip"
"$bin/superset" import-dashboards --path "$SUPERSET_HOME/regulars.zip" --username admin
echo "Open http://127.0.0.1:$3/superset/dashboard/regulars/ as admin. The password is in $SUPERSET_HOME/password."
SCARF_ANALYTICS=false exec "$bin/superset" run --host 127.0.0.1 --port "$3" --with-threads
