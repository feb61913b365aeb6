DROP TABLE console_tokens, operators, last_check;
